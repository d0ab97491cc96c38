//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/patterns"
)

type patternsPanel struct {
	search     string
	isDragging bool
}

func (p *patternsPanel) draw(u *ui) {
	imgui.SetNextItemWidth(restOfRow)
	u.text("##search", "Search", &p.search, 0)
	paragraph(dimText, "Drag one into the world, or select a cell and click one.")
	suited, others := tools.Palette(u.state.Document, p.search)
	p.drawEntries(u, suited, "")
	p.drawEntries(u, others, ", for other rules")
	if len(suited)+len(others) == 0 {
		paragraph(dimText, "Nothing matches.")
	}
}

// drawEntries gives each category a heading, with a remark after it.
func (p *patternsPanel) drawEntries(u *ui, entries []patterns.Entry, remark string) {
	index := 0
	for i, entry := range entries {
		if i == 0 || entry.Category != entries[i-1].Category {
			imgui.SeparatorText(strings.ToUpper(entry.Category[:1]) + entry.Category[1:] + "s" + remark)
			index = 0
		}
		p.drawEntry(u, index, entry)
		index++
	}
}

func (p *patternsPanel) drawEntry(u *ui, index int, entry patterns.Entry) {
	clicked := u.tile(index, entry.Key, entry.Name)
	switch {
	case !p.isDragging && imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		p.isDragging = true
		u.send(workbench.BeginDragging(u.id(), entry.Pattern))
	case p.isDragging && imgui.IsItemDeactivated():
		p.isDragging = false
		u.send(workbench.EndDragging())
	case clicked:
		u.send(workbench.Place(u.id(), entry.Pattern))
	}
	const about = "%s (%s; %s)\n%s\nFinder: %s"
	u.tooltip(fmt.Sprintf(about, entry.Name, entry.Rule, entry.Claim, entry.Comments[0], entry.Author))
}
