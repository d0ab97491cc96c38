//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/patterns"
)

const tileColumns = 3

// tile is the index-th picture of a grid, with a name below it. It reports a click.
func (p *Panels) tile(index int, key, name string) bool {
	if index%tileColumns > 0 {
		imgui.SameLine()
	}
	gap := 6 * p.scale
	side := max((imgui.ContentRegionAvail().X+gap)/float32(tileColumns-index%tileColumns)-gap, 1)
	corner, captionHeight := imgui.CursorScreenPos(), imgui.TextLineHeight()
	clicked := imgui.InvisibleButton(key, imgui.Vec2{X: side, Y: side + captionHeight})
	if p.remember("tile " + key); !imgui.IsItemVisible() {
		return clicked
	}
	list, far := imgui.WindowDrawList(), corner.Add(imgui.Vec2{X: side, Y: side})
	if texture := p.thumbnails.texture(key); texture != nil {
		list.AddImageRounded(*texture, corner, far, imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, 0xffffffff, 4*p.scale)
	} else {
		list.AddRectFilledV(corner, far, imgui.ColorU32Vec4(rgb(0x12151c)), 4*p.scale, 0)
	}
	if imgui.IsItemHovered() {
		list.AddRectV(corner, far, imgui.ColorU32Col(imgui.ColCheckMark), 4*p.scale, 0, 2*p.scale)
	}
	imgui.PushFont(imgui.CurrentFont(), 13*p.scale)
	for runes := []rune(name); len(runes) > 1 && imgui.CalcTextSize(name).X > side; {
		runes = runes[:len(runes)-1]
		name = string(runes) + "…"
	}
	list.AddTextVec2(imgui.Vec2{X: corner.X, Y: far.Y + p.scale}, imgui.ColorU32Vec4(dimText), name)
	imgui.PopFont()
	return clicked
}

func (p *Panels) patternsTab() {
	imgui.SetNextItemWidth(-1)
	imgui.InputTextWithHint("##search", "Search", &p.search, 0, nil)
	p.remember("##search")
	paragraph(dimText, "Drag one into the world, or select a cell and click one.")
	suited, others := p.b.Palette(p.search)
	p.patternGrid(suited, "")
	p.patternGrid(others, ", for other rules")
	if len(suited)+len(others) == 0 {
		paragraph(dimText, "Nothing matches.")
	}
}

func (p *Panels) patternGrid(entries []patterns.Entry, suffix string) {
	index := 0
	for i, entry := range entries {
		if i == 0 || entry.Category != entries[i-1].Category {
			imgui.SeparatorText(strings.ToUpper(entry.Category[:1]) + entry.Category[1:] + "s" + suffix)
			index = 0
		}
		clicked := p.tile(index, entry.Key, entry.Name)
		index++
		switch {
		case imgui.IsItemActive() && !p.dragged && imgui.IsMouseDragging(imgui.MouseButtonLeft):
			p.dragged = true
			p.b.Pick(entry.Pattern, true)
		case imgui.IsItemDeactivated() && p.dragged:
			p.dragged = false
			p.b.Release()
		case clicked:
			p.b.Place(entry.Pattern)
		}
		p.tooltip(fmt.Sprintf("%s (%s; %s)\n%s\nFinder: %s", entry.Name, entry.Rule, entry.Claim, entry.Comments[0], entry.Author))
	}
}
