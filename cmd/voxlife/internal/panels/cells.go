//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/inspect"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
)

// maxCensusRows keeps a world of debris from making an endless list.
const maxCensusRows = 200

func drawCellsPanel(u *ui) {
	doc := u.state.Document
	imgui.SeparatorText("Selection")
	if doc.Selection.Empty() {
		paragraph(dimText, "Drag with the Select tool to pick a box, and drag inside that to move it.")
	} else {
		drawCorners(u)
	}
	u.actions("edit.select-all", "edit.paste")
	imgui.SameLine()
	u.actionIf("edit.undo", doc.CanUndo)
	imgui.SameLine()
	u.actionIf("edit.redo", doc.CanRedo)
	imgui.BeginDisabledV(doc.Selection.Empty())
	u.actions("edit.cut", "edit.copy", "edit.clear", "edit.fill")
	if doc.IsFlat() {
		u.actions("edit.turn", "edit.flip-across", "edit.flip-down")
	} else {
		u.actions("edit.turn", "edit.tilt", "edit.flip-across", "edit.flip-down")
	}
	u.actions("edit.left", "edit.right", "edit.up", "edit.down")
	imgui.EndDisabled()

	imgui.SeparatorText("Objects")
	u.actions("world.identify", "world.census")
	if doc.Census == nil {
		paragraph(dimText, "Identify names the selection. A census lists every object in the world.")
	} else {
		drawCensus(u, doc.Census)
	}
}

func drawCorners(u *ui) {
	box, dims := u.state.Document.Selection, u.state.Document.Topology.Dims()
	changedMin := u.numbers("From", "The lowest coordinates of the selection.", box.Min[:dims])
	changedMax := u.numbers("To", "The highest coordinates of the selection.", box.Max[:dims])
	if (changedMin || changedMax) && !box.Empty() {
		u.tell(document.Select{Box: box})
	}
}

func drawCensus(u *ui, census *inspect.Census) {
	paragraph(dimText, fmt.Sprintf("At generation %s. Click one to follow it.", message.Grouped(census.Generation())))
	for _, kind := range census.Kinds(maxCensusRows) {
		label := message.Grouped(kind.Count) + " × " + kind.Label()
		if imgui.SelectableBool(asLabel(label) + "##" + kind.Code) {
			u.send(workbench.FollowObject(u.id(), kind.Code))
		}
		u.remember(label)
		u.tooltip(kind.String())
	}
}
