//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import "github.com/AllenDang/cimgui-go/imgui"

const (
	tileColumns  = 3
	tileGap      = 6
	tileRounding = 4
	tileFontSize = 13
)

// tile is the index-th picture of a grid: that of a preset or a library pattern, with a name below it.
func (u *ui) tile(index int, key, name string) (clicked bool) {
	column := index % tileColumns
	if column > 0 {
		imgui.SameLine()
	}
	gap, rounding := tileGap*u.scale, tileRounding*u.scale
	side := max((imgui.ContentRegionAvail().X+gap)/float32(tileColumns-column)-gap, 1)
	corner := imgui.CursorScreenPos()
	clicked = imgui.InvisibleButton(key, imgui.Vec2{X: side, Y: side + imgui.TextLineHeight()})
	u.remember("tile " + key)
	if !imgui.IsItemVisible() {
		return clicked
	}

	const untinted = 0xffffffff
	list := imgui.WindowDrawList()
	far := corner.Add(imgui.Vec2{X: side, Y: side})
	if texture := u.thumbnails.texture(key); texture != nil {
		list.AddImageRounded(*texture, corner, far, imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, untinted, rounding)
	} else {
		list.AddRectFilledV(corner, far, imgui.ColorU32Vec4(sunken), rounding, 0)
	}
	if imgui.IsItemHovered() {
		list.AddRectV(corner, far, imgui.ColorU32Vec4(highlight), rounding, 0, 2*u.scale)
	}
	imgui.PushFont(imgui.CurrentFont(), tileFontSize*u.scale)
	list.AddTextVec2(imgui.Vec2{X: corner.X, Y: far.Y + u.scale}, imgui.ColorU32Vec4(dimText), fitText(name, side))
	imgui.PopFont()
	return clicked
}

// fitText ends a text with an ellipsis, if it would be wider than width in the present font.
func fitText(text string, width float32) string {
	runes := []rune(text)
	for len(runes) > 1 && imgui.CalcTextSize(text).X > width {
		runes = runes[:len(runes)-1]
		text = string(runes) + "…"
	}
	return text
}
