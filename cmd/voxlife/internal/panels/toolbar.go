//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"image"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/render3d/view"
)

// drawToolBar lies along the top of an area.
func drawToolBar(u *ui, area image.Rectangle) (height float32) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, u.vec(8, 5))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(2, 0))
	defer imgui.PopStyleVarV(2)
	height = imgui.FrameHeight() + 10*u.scale
	beginFixed("tools", vecOf(area.Min), imgui.Vec2{X: float32(area.Dx()), Y: height})
	defer imgui.End()

	for tool, id := range []workbench.ActionID{
		tools.Move: "tool.move", tools.Draw: "tool.draw", tools.Erase: "tool.erase",
		tools.Select: "tool.select", tools.Why: "tool.why",
	} {
		u.action(id, u.state.Tool == tools.Tool(tool))
		imgui.SameLine()
	}
	u.sameLineAfter(groupGap)
	u.action("view.fit", false)
	if doc := u.state.Document; !doc.IsFlat() {
		imgui.SameLine()
		u.action("view.split", doc.View.Layout == view.Split)
	}
	lens := u.state.Lens
	if !lens.IsFlat() {
		imgui.SameLine()
		u.action("view.photo", lens.Photo.Samples > 0)
	}
	return height
}

// drawBrushPanel floats in a corner of the world while a tool has a brush, and returns its place.
func drawBrushPanel(u *ui) image.Rectangle {
	if !u.state.ShowPanels || !u.state.Tool.UsesBrush() {
		return image.Rectangle{}
	}
	imgui.SetNextWindowPos(vecOf(u.world.Min).Add(u.vec(8, 8)))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 6*u.scale)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, u.vec(6, 6))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(2, 4))
	defer imgui.PopStyleVarV(3)
	imgui.BeginV("brush", nil, fixedWindow|imgui.WindowFlagsAlwaysAutoResize)
	defer imgui.End()

	brush := u.state.Brush
	drawShapes(u, &brush)
	drawMirrors(u, brush.Mirrors[:u.state.Document.Topology.Dims()])
	right := imgui.ItemRectMax().X
	if u.state.Tool == tools.Draw && u.state.Document.Rule.States() > 2 {
		drawStates(u, &brush.State, right)
	}
	if brush.Shape == tools.Soft {
		drawSoftRadius(u, &brush.SoftRadius, right)
	}
	if brush != u.state.Brush {
		u.send(workbench.SetBrush(brush))
	}
	return rectangleOf(imgui.WindowPos(), imgui.WindowPos().Add(imgui.WindowSize()))
}

var shapeLabels = []struct{ name, tip string }{
	tools.Pen:  {"Pen", "Follow the pointer, cell by cell."},
	tools.Line: {"Line", "Drag from one end of a straight line to the other."},
	tools.Box:  {"Box", "Drag from corner to corner. In a volume, the box is as deep as its shorter side."},
	tools.Ball: {"Ball", "Drag outward from the center. On a flat slice, it is a disc."},
	tools.Soft: {"Soft", "Follow the pointer with a round brush that fades out toward its edge."},
}

func drawShapes(u *ui, brush *tools.Brush) {
	for i, label := range shapeLabels {
		shape := tools.Shape(i)
		if shape == tools.Soft && !brush.Continuous {
			continue
		}
		if u.toggle(label.name, brush.Shape == shape, 0) {
			brush.Shape = shape
		}
		u.tooltip(label.tip)
		imgui.SameLine()
	}
}

func drawSoftRadius(u *ui, radius *int64, right float32) {
	const least, most = 2, 24
	imgui.SetNextItemWidth(right - imgui.CursorScreenPos().X)
	u.slider("##soft radius", radius, least, most, fmt.Sprint("Radius ", *radius))
	u.tooltip("How many cells from its middle the brush fades to nothing.")
}

func drawMirrors(u *ui, mirrors []bool) {
	u.sameLineAfter(groupGap)
	coloredText(dimText, "Mirror ")
	for axis, isOn := range mirrors {
		imgui.SameLine()
		if u.toggle(axisName(axis)+"##mirror", isOn, 24) {
			mirrors[axis] = !isOn
		}
		u.tooltip("Draw everything again on the other side of the middle of " + axisName(axis) + ".")
	}
}

// drawStates gives each live state a button, in rows that end at a place, or a slider if there are very many.
func drawStates(u *ui, picked *uint8, right float32) {
	const mostButtons, roomForSwatch, longestName = 32, "     ", 24
	doc := u.state.Document
	if doc.Rule.States() > mostButtons {
		drawStateSlider(u, picked, right)
		return
	}
	for state := 1; state < doc.Rule.States(); state++ {
		label := roomForSwatch + asLabel(cutShort(u.facts.stateName(state), longestName))
		if state > 1 && imgui.ItemRectMax().X+imgui.CalcTextSize(label).X+18*u.scale <= right {
			imgui.SameLine()
		}
		if u.toggle(label+"##state"+strconv.Itoa(state), int(*picked) == state, 0) {
			*picked = uint8(state)
		}
		u.tooltip(fmt.Sprintf("Draw cells in state %d.", state))
		drawSwatch(u, stateColor(doc, state))
	}
}

func drawStateSlider(u *ui, picked *uint8, right float32) {
	doc, state := u.state.Document, int64(*picked)
	imgui.SetNextItemWidth(right - imgui.CursorScreenPos().X)
	if u.slider("##state", &state, 1, int64(doc.Rule.States()-1), "State "+u.facts.stateName(int(state))) {
		*picked = uint8(state)
	}
	u.tooltip("The state to draw.")
	drawSwatch(u, stateColor(doc, int(state)))
}

// drawSwatch puts a square of color at the left of the last control.
func drawSwatch(u *ui, color imgui.Vec4) {
	corner := imgui.ItemRectMin().Add(u.vec(7, 5))
	imgui.WindowDrawList().AddRectFilledV(corner, corner.Add(u.vec(13, 13)), imgui.ColorU32Vec4(color), 3*u.scale, 0)
}
