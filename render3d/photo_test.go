//go:build cgo

package render3d

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// photoOf returns a small photo whose pixels are its light, with nothing done to that afterwards.
func photoOf(w *world.World, samples int64, change func(*view.Scene)) *view.Scene {
	return sceneOf(w, func(s *view.Scene) {
		s.Width = 96
		s.Height = 72
		s.Span = 10
		s.Background = 0xd0d0d0
		s.Photo.Samples = samples
		s.Photo.Bloom = 0
		s.Photo.Filmic = false
		s.Photo.Denoise = false
		change(s)
	})
}

// steps has corners and an overhang, among which light bounces.
func steps() *world.World {
	return worldOfStates(cubeAt(-6, -2, -2, 8), cubeAt(-2, -6, -4, 5), cubeAt(2, 3, -5, 3))
}

// distance returns the root mean square of the differences between two pictures' levels.
func distance(a, b *image.RGBA) float64 {
	sum := 0.0
	for i := range a.Pix {
		difference := float64(a.Pix[i]) - float64(b.Pix[i])
		sum += difference * difference
	}
	return math.Sqrt(sum / float64(len(a.Pix)))
}

func TestWhiteCellsUnderAnEvenSkyAreAsBrightAsIt(t *testing.T) {
	r := openRenderer(t)
	sky := uint8(math.Round(255 * (1.055*math.Pow(skyBrightness, 1/2.4) - 0.055)))
	for _, style := range []view.Style{view.Cubes, view.Smooth} {
		scene := photoOf(steps(), 16, func(s *view.Scene) {
			s.Style = style
			s.Palette = white
			s.Light.Sunlight = 0
			s.Photo.Floor = false
			s.Photo.Bounces = 64
			s.Transparent = true
		})
		picture, onCells := must(r.Image(scene)), 0
		for i := 0; i < len(picture.Pix); i += 4 {
			got := picture.RGBAAt(i/4%scene.Width, i/4/scene.Width)
			if got.A < 255 {
				continue
			}
			onCells++
			if !near(got, color.RGBA{sky, sky, sky, 255}, 2) {
				t.Fatalf("%s: pixel %d is %v, and the sky is %d", style, i/4, got, sky)
			}
		}
		if onCells < 1000 {
			t.Errorf("%s: only %d pixels show cells", style, onCells)
		}
	}
}

// floorBeside returns the color of the floor at the foot of a wall, on the side that the sun lights.
func floorBeside(r *Renderer, change func(*view.Scene)) color.RGBA {
	wall := space.BoxOfSize(space.Point{-8, -8, 0}, 16, 10, 1)
	scene := photoOf(worldOfStates(wall), 64, func(s *view.Scene) {
		s.Photo.Denoise = true
		change(s)
	})
	return at(must(r.Image(scene)), scene, 0, 2, -1.5)
}

func TestAWallTintsTheFloor(t *testing.T) {
	r := openRenderer(t)
	byRed := floorBeside(r, func(s *view.Scene) { s.Colors = []view.Color{red} })
	byBlack := floorBeside(r, func(s *view.Scene) { s.Colors = []view.Color{0} })
	if int(byRed.R) < int(byBlack.R)+20 || !near(color.RGBA{G: byRed.G}, color.RGBA{G: byBlack.G}, 3) {
		t.Errorf("the floor is %v by a red wall, and %v by a black one", byRed, byBlack)
	}
}

func TestAGlowingWallLightsTheFloorInTheDark(t *testing.T) {
	r := openRenderer(t)
	for _, glows := range []bool{false, true} {
		got := floorBeside(r, func(s *view.Scene) {
			s.Colors = []view.Color{green}
			s.Light.Sunlight = 0
			s.Light.Skylight = 0
			s.Glow.Set(1, glows)
		})
		if got.R != 0 || (got.G > 100) != glows {
			t.Errorf("glowing %v: the floor is %v", glows, got)
		}
	}
}

func TestNoiseFallsAsSamplesRise(t *testing.T) {
	r := openRenderer(t)
	take := func(samples int64, denoise bool) *image.RGBA {
		return must(r.Image(photoOf(steps(), samples, func(s *view.Scene) { s.Photo.Denoise = denoise })))
	}
	truth := take(512, false)
	last := math.Inf(1)
	for _, samples := range []int64{2, 8, 32} {
		// Four times the samples should halve it.
		noise := distance(take(samples, false), truth)
		if noise > 0.6*last {
			t.Errorf("the noise of %d samples is %v, and that of a quarter as many %v", samples, noise, last)
		}
		if denoised := distance(take(samples, true), truth); denoised >= noise {
			t.Errorf("denoising %d samples takes the noise from %v to %v", samples, noise, denoised)
		}
		last = noise
	}
}

func TestOnlyWhatIsOutOfFocusIsBlurred(t *testing.T) {
	r := openRenderer(t)
	blurredPixels := func(focus float64) int {
		scene := photoOf(worldOfStates(space.BoxOfSize(space.Point{-4, -4, 0}, 8, 8)), 16, func(s *view.Scene) {
			headOn(s)
			s.Photo.Aperture = 1
			s.Photo.Focus = focus
		})
		picture, count := must(r.Image(scene)), 0
		for i := 3; i < len(picture.Pix); i += 4 {
			if picture.Pix[i] > 0 && picture.Pix[i] < 255 {
				count++
			}
		}
		return count
	}
	if sharp, blurred := blurredPixels(0), blurredPixels(1); blurred < 3*sharp {
		t.Errorf("%d pixels are at the edge in focus, and %d out of it", sharp, blurred)
	}
}

func TestAPhotoIsTheSameInAWindowAndInTiles(t *testing.T) {
	r := openRenderer(t)
	scene := photoOf(steps(), 4, func(s *view.Scene) { s.SetLook("sunset") })
	whole := must(r.Image(scene))

	r.Draw(scene, 1)
	for last := 0.0; r.CanRefine(); last = r.Refined() {
		r.Annotate(scene)
		r.Refine()
		if r.Refined() < last {
			t.Errorf("the progress fell from %v to %v", last, r.Refined())
		}
	}
	if got := distance(r.Latest(), whole); got != 0 {
		t.Errorf("the window's photo is %v from the still", got)
	}

	r.device.maxSide = 128
	total := 0.0
	r.Watch = func(share float64) error {
		total += share
		return nil
	}
	if got := distance(must(r.Image(scene)), whole); got > 0.5 || math.Abs(total-1) > 1e-9 {
		t.Errorf("in tiles it is %v from the whole, and the progress adds up to %v", got, total)
	}
}

func TestAWatcherCanEndAPhoto(t *testing.T) {
	r := openRenderer(t)
	r.Watch = func(float64) error { return context.Canceled }
	if _, err := r.Image(photoOf(steps(), 1<<16, func(*view.Scene) {})); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
