//go:build cgo

package render3d

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"strings"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// multisampled returns a framebuffer like the window of a driver that forces anti-aliasing.
func multisampled(t *testing.T, size image.Point) uint32 {
	var framebuffer, color uint32
	gl.GenFramebuffers(1, &framebuffer)
	gl.GenRenderbuffers(1, &color)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.BindRenderbuffer(gl.RENDERBUFFER, color)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.RGBA8, int32(size.X), int32(size.Y))
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, color)
	if samples := driverLimit(gl.SAMPLES); samples < 4 {
		t.Fatalf("the framebuffer has %d samples", samples)
	}
	return framebuffer
}

// resolve reads a multisampled framebuffer, top row first.
func resolve(framebuffer uint32, size image.Point) *image.RGBA {
	width, height := int32(size.X), int32(size.Y)
	new(target).resize(colorBytes, size)
	plain := uint32(driverLimit(gl.FRAMEBUFFER_BINDING))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, plain)
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for y := range height {
		gl.ReadPixels(0, height-1-y, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&picture.Pix[4*width*y]))
	}
	return picture
}

func TestShowDrawsIntoAMultisampledWindow(t *testing.T) {
	r := openRenderer(t)
	scene := sceneOf(cloudsAt("40x40x40", 20), func(s *view.Scene) { s.Antialias = true })
	want := must(r.Image(scene))
	size, area := image.Pt(400, 300), want.Rect.Add(image.Pt(30, 10))
	for quality, tolerance := range map[float64]float64{2: 0, 1: 0.05, 0.5: 0.1} {
		window := multisampled(t, size)
		r.Draw(scene, quality)
		r.showIn(window, area, size.Y)
		if err := r.Err(); err != nil {
			t.Fatalf("at quality %v: %v", quality, err)
		}
		got := image.NewRGBA(want.Rect)
		draw.Draw(got, got.Rect, resolve(window, size), area.Min, draw.Src)
		if share := differing(got, want); share > tolerance {
			t.Errorf("at quality %v, %.1f%% of the pixels differ", quality, 100*share)
		}
	}
}

func TestErrReportsAFailedDrawingOnce(t *testing.T) {
	r := openRenderer(t)
	r.Draw(sceneOf(cloudsAt("16x16x16", 0), func(*view.Scene) {}), 1)
	if err := r.Err(); err != nil {
		t.Fatal(err)
	}
	var incomplete uint32
	gl.GenFramebuffers(1, &incomplete)
	r.showIn(incomplete, image.Rect(0, 0, 32, 32), 32)
	if err := r.Err(); err == nil || !strings.Contains(err.Error(), "0x506: it could not make a picture") {
		t.Errorf("drawing into an incomplete framebuffer gave %v", err)
	}
	if err := r.Err(); err != nil {
		t.Errorf("the error came twice: %v", err)
	}
}

func TestBandsMakeUpTheWholePicture(t *testing.T) {
	withEachRenderer(t, func(t *testing.T, r *Renderer, which view.Renderer) {
		scene := sceneOf(cloudsAt("130x70x70", 30), func(s *view.Scene) { s.Renderer, s.Zoom = which, 2 })
		whole := must(r.Image(scene))
		pieced := image.NewRGBA(whole.Rect)
		for top := 0; top < scene.Height; top += 50 {
			band := image.NewRGBA(image.Rect(0, top, scene.Width, top+50))
			must(0, r.DrawInto(band, scene))
			draw.Draw(pieced, band.Rect, band, band.Rect.Min, draw.Src)
		}
		if share := differing(whole, pieced); share > 0.002 {
			t.Errorf("%.2f%% of the pixels differ", 100*share)
		}
	})
}

func TestMaxMemoryPicksTheTechniqueThatFits(t *testing.T) {
	r := openRenderer(t)
	scene := sceneOf(cloudsAt("64x64x64", 0), func(s *view.Scene) { s.Renderer = view.Rays })
	byRays := must(r.Image(scene))
	scene.Renderer = view.Faces
	if byFaces := must(r.Image(scene)); bytes.Equal(byFaces.Pix, byRays.Pix) || techniqueOf[*rays](r).frame != nil {
		t.Error("with no limit, faces did not replace rays")
	}
	r.MaxMemory = 256 << 10 // the soup's faces take 1.5 MiB, and its texture under 100 KiB
	limited := must(r.Image(scene))
	if !bytes.Equal(limited.Pix, byRays.Pix) || len(techniqueOf[*faces](r).chunks) > 0 {
		t.Error("rays did not replace faces that do not fit")
	}
	r.MaxMemory = 1 << 10
	if _, err := r.Image(scene); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("with room for neither, the error is %v", err)
	}
}

func techniqueOf[T technique](r *Renderer) (found T) {
	for _, candidate := range r.techniques {
		if wanted, ok := candidate.(T); ok {
			found = wanted
		}
	}
	return found
}
