//go:build cgo

package viewer

import (
	"image"
	"maps"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/render3d"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	polishDelay = 300 * time.Millisecond
	// mostSmoothPixels is the size past which a screen is too dense for anti-aliasing to repay its memory.
	mostSmoothPixels = 5 << 20
)

// A canvas draws the picture of one viewport, and only when its scene has changed.
//
// While things move it draws at the quality that keeps up, and once they rest it polishes the picture.
type canvas struct {
	renderer *render3d.Renderer
	governor governor
	drawn    view.Scene
	quality  quality
	changed  time.Time
	// draft says that the picture will be polished if it rests.
	draft bool
	// frugal says that the driver has failed, perhaps for want of the memory that anti-aliasing takes.
	frugal bool
	// smoothFilm says that the film has anti-aliasing. That does not change from its start to its end.
	smoothFilm bool
}

// economize has the picture drawn again, and from then on, without anti-aliasing.
func (c *canvas) economize() {
	c.frugal = true
	c.drawn = view.Scene{}
}

func (c *canvas) hasDrawn(scene *view.Scene) bool {
	sameFrames := sameFrame(c.drawn.Frame, scene.Frame) && sameFrame(c.drawn.Before, scene.Before)
	return sameFrames && reflect.DeepEqual(withoutFrames(c.drawn), withoutFrames(*scene))
}

// sameFrame compares chunks by identity, since they are large and never change.
// A frame that is made again, as after a save, shares them all with the last.
func sameFrame(a, b *space.Frame) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	return a.Window == b.Window && a.States == b.States && maps.Equal(a.Chunks, b.Chunks)
}

func withoutFrames(scene view.Scene) view.Scene {
	scene.Frame = nil
	scene.Before = nil
	return scene
}

// hasPhotoOf reports whether a scene is the photo that was last drawn, but for what lies over its cells.
func (c *canvas) hasPhotoOf(scene *view.Scene) bool {
	bare := *scene
	bare.Marks = c.drawn.Marks
	bare.Caption = c.drawn.Caption
	bare.Marker = c.drawn.Marker
	return scene.IsPhoto() && c.hasDrawn(&bare)
}

// restingQuality is that of a polished picture. While the world runs, a slow one would hold up the next generation.
func (c *canvas) restingQuality(scene *view.Scene, running bool) quality {
	hasTime := !running || c.governor.ceiling == smooth
	hasMemory := !c.frugal && scene.Width*scene.Height < mostSmoothPixels
	if scene.Antialias && !scene.IsPhoto() && hasTime && hasMemory {
		return smooth
	}
	return plain
}

// movingQuality is coarse only while the camera moves about a volume, which hides the loss.
func (c *canvas) movingQuality(scene *view.Scene) quality {
	moving := min(c.governor.ceiling, c.restingQuality(scene, true))
	if scene.Camera == c.drawn.Camera || scene.IsFlat() {
		return max(moving, plain)
	}
	return moving
}

func (c *canvas) draw(scene *view.Scene, running bool) {
	switch {
	case !c.hasDrawn(scene) && c.hasPhotoOf(scene):
		c.renderer.Annotate(scene)
		c.drawn = *scene
	case !c.hasDrawn(scene):
		c.quality = c.movingQuality(scene)
		began := time.Now()
		c.renderer.Draw(scene, float64(c.quality))
		c.changed = time.Now()
		c.governor.record(c.quality, c.changed.Sub(began))
		c.drawn = *scene
	case c.wantsPolish() && c.quality >= c.restingQuality(scene, running):
		c.renderer.Refine()
	case c.wantsPolish():
		c.quality = c.restingQuality(scene, running)
		c.renderer.Draw(scene, float64(c.quality))
	}
	mayRefine := c.renderer.CanRefine() && !running
	c.draft = c.quality < c.restingQuality(scene, running) || mayRefine
}

func (c *canvas) wantsPolish() bool { return c.draft && time.Since(c.changed) > polishDelay }

// capture draws the screenshots and the film's picture that a workbench wants.
func (cs *canvases) capture(bench *workbench.Workbench, textScale float64) {
	c := cs.first()
	if !bench.IsRecording() {
		c.smoothFilm = c.governor.ceiling == smooth
	}
	screenshot := func(scene *view.Scene) (*image.RGBA, error) {
		scene.TextScale = textScale
		if scene.IsPhoto() {
			return cs.photoOf(scene)
		}
		c.drawn = view.Scene{} // the renderer's last drawing is replaced
		return c.renderer.Image(scene)
	}
	filmFrame := func(scene *view.Scene) (*image.RGBA, error) {
		scene.Antialias = scene.Antialias && c.smoothFilm
		return screenshot(scene)
	}
	bench.Capture(screenshot, filmFrame)
}

// photoOf returns a photo as far as it has been refined, since to finish it would hold up the window.
func (cs *canvases) photoOf(scene *view.Scene) (*image.RGBA, error) {
	i := slices.IndexFunc(cs.all, func(c *canvas) bool { return c.hasPhotoOf(scene) && c.quality == plain })
	c := cs.all[max(i, 0)]
	if i < 0 {
		c.quality = plain
		c.renderer.Draw(scene, float64(plain))
	}
	c.renderer.Annotate(scene)
	c.drawn = *scene
	return c.renderer.Latest(), c.renderer.Err()
}

// canvases has one for each viewport that has been on show at once. It always has the first.
type canvases struct {
	lookup    func(name string) unsafe.Pointer
	maxMemory int64
	all       []*canvas
	// inUse is how many the last frame took.
	inUse int
	// failure is why no more can be made. It is not tried again, since that would slow every frame.
	failure error
}

func newCanvases(lookup func(name string) unsafe.Pointer, maxMemory int64) (*canvases, error) {
	cs := &canvases{lookup: lookup, maxMemory: maxMemory}
	_, err := cs.take(1)
	return cs, err
}

func (cs *canvases) first() *canvas { return cs.all[0] }

// take returns so many for a frame, or fewer and an error.
func (cs *canvases) take(n int) ([]*canvas, error) {
	for len(cs.all) < n && cs.failure == nil {
		cs.failure = cs.add()
	}
	cs.inUse = min(n, len(cs.all))
	return cs.all[:cs.inUse], cs.failure
}

func (cs *canvases) add() error {
	renderer, err := render3d.New(cs.lookup)
	if err != nil {
		return err
	}
	renderer.MaxMemory = cs.maxMemory
	first := smooth
	if renderer.Software() {
		first = plain
	}
	cs.all = append(cs.all, &canvas{renderer: renderer, governor: newGovernor(first)})
	return nil
}

func (cs *canvases) hasDraft() bool {
	return slices.ContainsFunc(cs.all[:cs.inUse], func(c *canvas) bool { return c.draft })
}

func (cs *canvases) wantPolish() bool {
	return slices.ContainsFunc(cs.all[:cs.inUse], (*canvas).wantsPolish)
}
