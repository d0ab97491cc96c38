//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

// maxCensusRows keeps a world of debris from making an endless list.
const maxCensusRows = 200

func (p *Panels) cellsTab() {
	b := p.b
	imgui.SeparatorText("Selection")
	if dims := b.Status.Topology.Dims(); b.Selection.Empty() {
		paragraph(dimText, "Drag with the Select tool to pick a box.")
	} else {
		box := b.Selection
		changed := p.numbers("Min", box.Min[:dims])
		if changed = p.numbers("Max", box.Max[:dims]) || changed; changed && !box.Empty() {
			b.Selection = box
		}
	}
	p.actions("Select all", "Paste", "Undo", "Redo")
	imgui.BeginDisabledV(b.Selection.Empty())
	p.actions("Cut", "Copy", "Clear", "Random fill", "Turn", "Tilt", "Flip across", "Flip down")
	imgui.EndDisabled()
	imgui.SeparatorText("Objects")
	p.actions("Identify", "Census")
	if b.Census == nil {
		paragraph(dimText, "Identify names the selection. A census lists every object in the world.")
		return
	}
	paragraph(dimText, fmt.Sprintf("At generation %s. Click one to follow it.", workbench.Grouped(b.Census.Generation)))
	for _, kind := range b.Census.Kinds[:min(len(b.Census.Kinds), maxCensusRows)] {
		label := fmt.Sprintf("%s × %s", workbench.Grouped(kind.Count), cmp.Or(kind.Name, kind.Code, "not settled"))
		if imgui.SelectableBool(label) {
			b.FollowObject(kind.Code)
		}
		p.remember(label)
		p.tooltip(kind.String() + "\n" + kind.Code)
	}
}
