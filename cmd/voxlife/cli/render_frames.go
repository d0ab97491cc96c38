package cli

import (
	"context"
	"image"
	"io"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/film"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/render3d/view"
)

// A drawing fills part of a scene's picture, with a mesh of at most meshMemory bytes.
// As it works, it calls watch with the share of the picture that it has made since the last call.
type drawing func(part *image.RGBA, scene *view.Scene, meshMemory int64, watch func(share float64) error) error

const (
	noteOutgrown = "the pattern grows out of the picture; --follow keeps it in sight"
	noteNoPhoto  = "this is not path-traced, since a photo is of a volume's surfaces, and not of a plane or a cloud"
	noteNoFlight = "the camera does not fly, since an orthographic picture has no eye"
)

func (s *shoot) step(ctx context.Context, n int64) error {
	defer func(began time.Time) { s.stepping += time.Since(began) }(time.Now())
	return s.stage.StepExactly(ctx, s.world, s.lens, n)
}

// lastGeneration returns that of the last frame, when the world is at the first.
func (s *shoot) lastGeneration() int64 {
	first := s.world.Generation()
	stepped, _ := s.every.at(s.lastFrame())
	return first + min(stepped, math.MaxInt64-max(first, 0))
}

// reachFirstFrame steps to the first picture and settles the camera there.
func (s *shoot) reachFirstFrame(ctx context.Context) error {
	stepped := func() int64 { return s.world.Progress() - s.config.Generation }
	defer showProgress("generations", int64(s.generations), stepped)()
	if err := s.step(ctx, int64(s.generations)); err != nil {
		return err
	}
	s.world.Expect(s.lastGeneration())
	bounds := s.stage.Bounds(s.world, s.lens)
	if s.lens.Follow && s.lens.Span == 0 && !bounds.Empty() {
		s.lens.Camera = stage.FitPattern(s.lens, bounds, s.lens.Zoom)
		s.lens.Zoom = 1
	}
	s.lens.Settle(bounds)
	s.subject = s.lens.Subject(bounds)
	return nil
}

// reachFrame steps on from the frame before, and keeps the generation that the new one morphs from, if any.
func (s *shoot) reachFrame(ctx context.Context, frame int64) error {
	last, _ := s.every.at(frame - 1)
	stepped, phase := s.every.at(frame)
	n := stepped - last
	if n > 0 && phase < 1 {
		if err := s.step(ctx, n-1); err != nil {
			return err
		}
		scene, err := s.stage.Scene(s.world, s.lensAt(frame), 0)
		if err != nil {
			return err
		}
		s.before = scene.Frame
		n = 1
	}
	if err := s.step(ctx, n); err != nil {
		return err
	}
	if s.lens.Follow {
		elapsed := time.Duration(float64(time.Second) / s.fps)
		stage.Follow(&s.lens, s.stage.Bounds(s.world, s.lens), s.config.View.Zoom, elapsed)
	}
	return nil
}

// shootAll draws every frame, for as long as any output is left to take them.
// Its error is what stopped it early. That of an output is kept with the output.
func (s *shoot) shootAll(ctx context.Context, draw drawing) error {
	if err := s.reachFirstFrame(ctx); err != nil {
		return err
	}
	s.picture = film.NewPicture(s.size(), !s.transparent)
	meter := s.newMeter()
	defer meter.stop()
	for frame := int64(0); frame <= s.lastFrame() && len(s.workingFiles()) > 0; frame++ {
		if frame > 0 {
			if err := s.reachFrame(ctx, frame); err != nil {
				return err
			}
		}
		meter.startFrame(frame)
		if err := s.shootFrame(ctx, draw, frame, meter); err != nil {
			return err
		}
	}
	return nil
}

// A meter shows how far the drawing has come: in frames, or for a photo in the samples of all its frames.
type meter struct {
	perFrame int64
	frame    int64
	// share is how much of the frame has been drawn. A large picture is drawn again for each file.
	share float64
	done  atomic.Int64
	stop  func()
}

func (s *shoot) newMeter() *meter {
	m, label := &meter{perFrame: 1}, "frames"
	if s.lens.IsPhoto() {
		m.perFrame = s.lens.Photo.Samples
		label = "samples"
	}
	m.stop = showProgress(label, m.perFrame*int64(s.frames), m.done.Load)
	return m
}

func (m *meter) startFrame(frame int64) {
	m.frame = frame
	m.share = 0
	m.add(0)
}

func (m *meter) add(share float64) {
	m.share = min(m.share+share, 1)
	m.done.Store(m.frame*m.perFrame + int64(m.share*float64(m.perFrame)))
}

// lensAt returns the lens with the keyframes, the turntable and the sweep as they are at a frame.
func (s *shoot) lensAt(frame int64) view.Lens {
	lens, share := s.lens, float64(frame)/float64(s.frames)
	lens.Travel(float64(frame)/s.fps, s.subject)
	if lens.Follow { // keyframes then only turn the camera
		lens.Center = s.lens.Center
		lens.Fraction = s.lens.Fraction
		lens.Span = s.lens.Span
	}
	lens.Orbit(s.turntable*share, 0)
	if s.sweep != "" {
		axis := s.sweptAxis()
		at := s.subject.Min[axis] + int64(share*float64(s.subject.Size()[axis]))
		lens.Plane = axis
		lens.Slices[axis] = view.Slice{Cut: true, At: at}
	}
	return lens
}

// hasOutgrown reports whether a film's pattern has grown to twice the box that its camera was left to fit.
func (s *shoot) hasOutgrown(scene *view.Scene) bool {
	isFitted := s.config.View.Span == 0 && !s.lens.Follow && len(s.lens.Keyframes) == 0
	was, is := s.subject.Size(), scene.Bounds.Size()
	return isFitted && !scene.IsFlat() && slices.Max(is[:]) > 2*slices.Max(was[:])
}

// noteSurprises tells where a scene is not what its view asks for.
func (s *shoot) noteSurprises(scene *view.Scene) {
	if s.hasOutgrown(scene) {
		s.stage.Note(noteOutgrown)
	}
	if scene.Photo.Samples > 0 && !scene.IsPhoto() {
		s.stage.Note(noteNoPhoto)
	}
	if scene.Fly && !scene.Flies() {
		s.stage.Note(noteNoFlight)
	}
}

func (s *shoot) shootFrame(ctx context.Context, draw drawing, frame int64, meter *meter) error {
	lens := s.lensAt(frame)
	scene, err := s.stage.Scene(s.world, lens, 0)
	if err != nil {
		return err
	}
	_, phase := s.every.at(frame)
	stage.Morph(scene, s.before, phase)
	s.noteSurprises(scene)
	scene.InFilm = s.frames > 1
	scene.Transparent = s.transparent
	scene.TextScale = max(1, float64(min(s.width, s.height))/plainTextSide)
	watch := func(share float64) error {
		meter.add(share)
		return ctx.Err()
	}
	s.picture.Reset(func(band *image.RGBA) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return draw(band, scene, s.stage.MeshMemory(), watch)
	})
	now := s.config.At(s.world)
	now.View.Camera = lens.Camera
	now.View.Slices = lens.Slices
	now.View.Plane = lens.Plane
	return s.writeFrame(frame, func(w io.Writer, picture image.Image) error {
		return now.WritePNG(w, picture, s.config)
	})
}
