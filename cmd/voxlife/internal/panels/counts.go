//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/rules"
)

// maxToggles is the highest total for which each count has a button.
const maxToggles = 124

// A countsEditor has a button for each count. A click toggles one, and a drag sets or clears a range.
type countsEditor struct {
	// While isDragging, the counts from first to last, in either order, are to be set or cleared.
	isDragging, sets bool
	first, last      int
}

// draw takes what happens at the counts, as the start of a sentence.
func (e *countsEditor) draw(u *ui, name, outcome string, counts *rules.Counts, total int) (changed bool) {
	if total > maxToggles {
		paragraph(dimText, fmt.Sprintf("%s: %v, of %d. Type above to change it.", name, *counts, total))
		return false
	}
	const gap, fewCounts = 2, 27
	perRow := 9
	if total > fewCounts {
		perRow = 12
	}
	coloredText(dimText, name)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, u.vec(0, 3))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(gap, gap))
	width := (imgui.ContentRegionAvail().X/u.scale+gap)/float32(perRow) - gap
	shown := e.applied(*counts)
	for n := range total + 1 {
		if n%perRow > 0 {
			imgui.SameLine()
		}
		u.toggle(strconv.Itoa(n)+"##"+name, shown.Has(n), width)
		e.track(n, *counts)
		u.tooltip(fmt.Sprintf("%s at a count of %d, if this is lit. Click it, or drag across a range.", outcome, n))
	}
	imgui.PopStyleVarV(2)
	imgui.Spacing()
	if !e.isDragging || imgui.IsMouseDown(imgui.MouseButtonLeft) {
		return false
	}
	*counts = e.applied(*counts)
	e.isDragging = false
	return true
}

// track follows the pointer over the button that was just drawn.
func (e *countsEditor) track(n int, counts rules.Counts) {
	switch {
	case imgui.IsItemActivated():
		*e = countsEditor{isDragging: true, sets: !counts.Has(n), first: n, last: n}
	case e.isDragging && imgui.IsMouseHoveringRect(imgui.ItemRectMin(), imgui.ItemRectMax()):
		e.last = n
	}
}

func (e *countsEditor) applied(counts rules.Counts) rules.Counts {
	for n := min(e.first, e.last); e.isDragging && n <= max(e.first, e.last); n++ {
		if counts.Has(n) != e.sets {
			counts = counts.Toggle(n)
		}
	}
	return counts
}
