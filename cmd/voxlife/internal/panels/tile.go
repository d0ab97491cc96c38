//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/patterns"
)

const (
	tileColumns  = 3
	tileGap      = 6
	tileRounding = 4
	tileFontSize = 13
)

// A tile is the picture of a preset, a library pattern or a file, with a name below it.
type tile struct {
	source, name string
	// badge is a word for a corner of the picture.
	badge          string
	isFile, isOpen bool
	// pattern, if there is one, is shown in place of the source.
	pattern *patterns.Pattern
}

// draw makes it the index-th of a grid.
func (t tile) draw(u *ui, index int) (clicked bool) {
	column := index % tileColumns
	if column > 0 {
		imgui.SameLine()
	}
	gap, rounding := tileGap*u.scale, tileRounding*u.scale
	side := max((imgui.ContentRegionAvail().X+gap)/float32(tileColumns-column)-gap, 1)
	corner := imgui.CursorScreenPos()
	clicked = imgui.InvisibleButton(t.source, imgui.Vec2{X: side, Y: side + imgui.TextLineHeight()})
	u.remember("tile " + t.source)
	if !imgui.IsItemVisible() {
		return clicked
	}

	const untinted = 0xffffffff
	list := imgui.WindowDrawList()
	far := corner.Add(imgui.Vec2{X: side, Y: side})
	if texture := u.thumbnails.texture(t); texture != nil {
		list.AddImageRounded(*texture, corner, far, imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, untinted, rounding)
	} else {
		list.AddRectFilledV(corner, far, imgui.ColorU32Vec4(sunken), rounding, 0)
	}
	nameColor := dimText
	switch {
	case t.isOpen:
		list.AddRectV(corner.Add(u.vec(1, 1)), far.Sub(u.vec(1, 1)), imgui.ColorU32Vec4(gold), rounding, 0, 2*u.scale)
		nameColor = gold
	case imgui.IsItemHovered():
		list.AddRectV(corner, far, imgui.ColorU32Vec4(highlight), rounding, 0, 2*u.scale)
	}
	imgui.PushFont(imgui.CurrentFont(), tileFontSize*u.scale)
	defer imgui.PopFont()
	list.AddTextVec2(imgui.Vec2{X: corner.X, Y: far.Y + u.scale}, imgui.ColorU32Vec4(nameColor), fitText(t.name, side))
	if t.badge != "" {
		at, padding := corner.Add(u.vec(6, 5)), u.vec(3, 1)
		end := at.Add(imgui.CalcTextSize(t.badge))
		list.AddRectFilledV(at.Sub(padding), end.Add(padding), imgui.ColorU32Vec4(surface), rounding, 0)
		list.AddTextVec2(at, imgui.ColorU32Vec4(dimText), t.badge)
	}
	return clicked
}

// fitText ends a text with an ellipsis, if it would be wider than width in the present font.
func fitText(text string, width float32) string {
	const mostBytes = 200
	text = cutShort(text, mostBytes)
	runes := []rune(text)
	for len(runes) > 1 && imgui.CalcTextSize(text).X > width {
		runes = runes[:len(runes)-1]
		text = string(runes) + "…"
	}
	return text
}
