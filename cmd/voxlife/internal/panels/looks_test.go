//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"testing"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

func TestStyleControls(t *testing.T) {
	h := newHand(t, "445", 1)
	h.window.Y = 1400 // the whole tab is in sight
	h.click("tab View", "Cutaway", "##Style", "balls", "##Gap", "2##show 2", "Glow##1", "##opacity 3")
	v := h.doc().View
	same(h, "the style", v.Style, view.Balls)
	same(h, "a cutaway with a gap", v.Cutaway && v.Gap > 0.1, true)
	same(h, "what is hidden", v.Hide, space.StateSet{1 << 2})
	same(h, "what glows", v.Glow, space.StateSet{1 << 1})
	same(h, "only state 3 being translucent", v.OpacityOf(2) == 1 && v.OpacityOf(3) < 0.5 && v.OpacityOf(4) == 1, true)
}

func TestPhotoControls(t *testing.T) {
	h := newHand(t, "445", 1)
	h.window.Y = 1400
	h.click("tab Photo", "sunset")
	want := h.doc().View
	want.SetLook("sunset")
	same(h, "the photo", h.doc().View.Photo, want.Photo)
	h.click("gradient", "Floor", "##Aperture", "##Samples")
	photo := h.doc().View.Photo
	same(h, "the sky", photo.Sky.Kind, view.Gradient)
	same(h, "a wide lens and no floor", photo.Aperture > 0.2 && !photo.Floor, true)
	same(h, "fewer samples", photo.Samples < view.UsualSamples, true)
}
