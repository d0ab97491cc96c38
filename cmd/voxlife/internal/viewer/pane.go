//go:build cgo

package viewer

import (
	"image"
	"reflect"
	"time"
	"unsafe"

	"github.com/voxlife/voxlife/render3d"
	"github.com/voxlife/voxlife/render3d/view"
)

// A pane draws one picture, and only when its scene has changed.
//
// While things move it draws at the quality that keeps up, and once they rest it polishes the picture.
type pane struct {
	*render3d.Renderer
	governor governor
	drawn    view.Scene
	quality  quality
	changed  time.Time
	// draft says that the picture will be polished if it rests.
	draft bool
	// frugal says that the driver has failed, perhaps for want of the memory that anti-aliasing takes.
	frugal bool
}

const (
	polishDelay = 300 * time.Millisecond
	// mostSmoothPixels is the size past which a screen is too dense for anti-aliasing to repay its memory.
	mostSmoothPixels = 5 << 20
)

func newPane(lookup func(name string) unsafe.Pointer, maxMemory int64) (pane, error) {
	renderer, err := render3d.New(lookup)
	if err != nil {
		return pane{}, err
	}
	renderer.MaxMemory = maxMemory
	first := smooth
	if renderer.Software() {
		first = plain
	}
	return pane{Renderer: renderer, governor: newGovernor(first)}, nil
}

// economize has the picture drawn again, and from then on, without anti-aliasing.
func (p *pane) economize() {
	p.frugal = true
	p.drawn = view.Scene{}
}

func (p *pane) sameScene(scene *view.Scene) bool {
	a, b := p.drawn, *scene
	a.Frame, b.Frame = nil, nil
	return p.drawn.Frame == scene.Frame && reflect.DeepEqual(a, b)
}

// restingQuality is that of a polished picture. While the world runs, a slow one would hold up the next generation.
func (p *pane) restingQuality(scene *view.Scene, running bool) quality {
	hasTime := !running || p.governor.ceiling == smooth
	hasMemory := !p.frugal && scene.Width*scene.Height < mostSmoothPixels
	if scene.Antialias && hasTime && hasMemory {
		return smooth
	}
	return plain
}

// movingQuality is coarse only while the camera moves about a volume, which hides the loss.
func (p *pane) movingQuality(scene *view.Scene) quality {
	moving := min(p.governor.ceiling, p.restingQuality(scene, true))
	if scene.Camera == p.drawn.Camera || scene.IsFlat() {
		return max(moving, plain)
	}
	return moving
}

func (p *pane) draw(scene *view.Scene, running bool) {
	switch {
	case !p.sameScene(scene):
		p.quality = p.movingQuality(scene)
		began := time.Now()
		p.Draw(scene, float64(p.quality))
		p.changed = time.Now()
		p.governor.record(p.quality, p.changed.Sub(began))
		p.drawn = *scene
	case p.wantsPolish():
		p.quality = p.restingQuality(scene, running)
		p.Draw(scene, float64(p.quality))
	}
	p.draft = p.quality < p.restingQuality(scene, running)
}

func (p *pane) wantsPolish() bool { return p.draft && time.Since(p.changed) > polishDelay }

func (v *viewer) wantsPolish() bool { return v.panes[0].wantsPolish() || v.panes[1].wantsPolish() }

// capture takes the screenshot and the frame of a recording, if they are wanted, without marks or captions.
func (v *viewer) capture(scene view.Scene) {
	p := &v.panes[0]
	scene.Marks, scene.Caption, scene.Marker = nil, nil, false
	take := func(size image.Point) (*image.RGBA, error) {
		scene.Width, scene.Height, p.drawn = size.X, size.Y, view.Scene{}
		return p.Image(&scene)
	}
	if v.b.WantsPicture {
		v.b.WantsPicture = false
		picture, err := take(image.Pt(scene.Width, scene.Height))
		if v.b.Fail(err); err == nil {
			v.b.SavePicture(picture)
		}
	}
	// A film is smooth or not from start to end.
	if !v.b.Recording() {
		v.smoothFilm = p.governor.ceiling == smooth
	}
	scene.Antialias = scene.Antialias && v.smoothFilm
	v.b.Record(take)
}
