//go:build cgo

package viewer

import (
	"image"
	"reflect"
	"time"

	"github.com/voxlife/voxlife/render3d"
	"github.com/voxlife/voxlife/render3d/view"
)

// A pane draws one picture, and only when its scene has changed.
//
// On a software renderer it draws drafts while things move, and the full quality once they rest.
type pane struct {
	*render3d.Renderer
	drawn   view.Scene
	changed time.Time
	draft   bool
	// cost is how long a draft at full size takes.
	cost time.Duration
}

const (
	polishDelay = 300 * time.Millisecond
	// slowDraft is the cost from which a moving camera gets half the resolution.
	slowDraft = 60 * time.Millisecond
)

func (p *pane) sameScene(scene *view.Scene) bool {
	a, b := p.drawn, *scene
	a.Frame, b.Frame = nil, nil
	return p.drawn.Frame == scene.Frame && reflect.DeepEqual(a, b)
}

func (p *pane) draw(scene *view.Scene, running bool) {
	best := 1.0
	if scene.Antialias && scene.Width*scene.Height < 5<<20 {
		best = 2
	}
	if p.sameScene(scene) {
		if p.draft && time.Since(p.changed) > polishDelay {
			if p.draft = false; running { // a polished frame would hold up the next generation
				best = 1
			}
			p.Draw(scene, best)
		}
		return
	}
	quality := best
	if p.Software() {
		if quality = 1; p.cost > slowDraft && scene.Camera != p.drawn.Camera && !scene.IsFlat() {
			quality = 0.5
		}
	}
	began := time.Now()
	if p.Draw(scene, quality); quality == 1 {
		p.cost = (p.cost + time.Since(began)) / 2
	}
	p.drawn, p.changed, p.draft = *scene, time.Now(), quality != best
}

func (v *viewer) wantsPolish() bool {
	for i := range v.panes {
		if v.panes[i].draft && time.Since(v.panes[i].changed) > polishDelay {
			return true
		}
	}
	return false
}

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
	scene.Antialias = scene.Antialias && !p.Software()
	v.b.Record(take)
}
