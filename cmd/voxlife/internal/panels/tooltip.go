//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
)

// tipDelay keeps tooltips from flashing up as the pointer passes by.
const tipDelay = 350 * time.Millisecond

// tips is what is known of the tooltips from one frame to the next.
type tips struct {
	// control is the label of the last that was drawn, and texts has the tooltip of each in this frame.
	control string
	texts   map[string]string
	// hovered is the place of the control under the pointer, which has been there since a time.
	hovered image.Rectangle
	since   time.Time
	// isUsed says that it has been clicked, after which its tooltip would only hide the result.
	isUsed bool
	// isWaiting says that a tooltip is to appear, so that more frames are needed.
	isWaiting bool
}

// tooltip is for the control that was just drawn.
func (u *ui) tooltip(text string) {
	t := &u.tips
	t.texts[t.control] = text
	place := rectangleOf(imgui.ItemRectMin(), imgui.ItemRectMax())
	if !imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenDisabled) {
		if t.hovered == place {
			t.hovered = image.Rectangle{}
		}
		return
	}
	if t.hovered != place {
		t.hovered = place
		t.since = time.Now()
		t.isUsed = false
	}
	t.isUsed = t.isUsed || imgui.IsItemActive() || imgui.IsMouseDown(imgui.MouseButtonLeft)
	if t.isUsed {
		return
	}
	t.isWaiting = time.Since(t.since) < tipDelay
	if !t.isWaiting {
		drawTooltip(u, cutShort(text, longestMessage), place)
	}
}

// drawTooltip puts a tooltip over the world, as near to its control as it can, so that it hides no other control.
// That of a menu item or a dialog's control goes beside it.
func drawTooltip(u *ui, text string, control image.Rectangle) {
	wrap, padding, gap := 300*u.scale, u.vec(10, 8), int(6*u.scale)
	size := imgui.CalcTextSizeV(text, false, wrap).Add(padding.Mul(2))
	within, corner := u.world.Inset(gap), vecOf(control.Min)
	if isPopupOpen() {
		within = rectangleOf(imgui.Vec2{}, u.size).Inset(gap)
		corner = vecOf(control.Max).Add(u.vec(14, 0))
	} else if control.In(u.floating) {
		corner.Y = float32(u.floating.Max.Y + gap)
	}
	corner.X = max(min(corner.X, float32(within.Max.X)-size.X), float32(within.Min.X))
	corner.Y = max(min(corner.Y, float32(within.Max.Y)-size.Y), float32(within.Min.Y))
	list := imgui.ForegroundDrawListViewportPtr()
	list.AddRectFilledV(corner, corner.Add(size), imgui.ColorConvertFloat4ToU32(hoveredSurface), 5*u.scale, 0)
	ink := imgui.ColorConvertFloat4ToU32(brightText)
	whole := imgui.Vec4{Z: u.size.X, W: u.size.Y}
	list.AddTextFontPtrV(imgui.CurrentFont(), imgui.FontSize(), corner.Add(padding), ink, text, wrap, &whole)
}
