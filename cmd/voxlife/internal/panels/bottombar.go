//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
)

func drawBottomBar(u *ui) (height float32) {
	const groupGap, margin = 16, 10
	height = 2*imgui.FrameHeight() + 18*u.scale
	plotWidth := min(170*u.scale, u.size.X/7)
	beginFixed("transport", imgui.Vec2{Y: u.size.Y - height}, imgui.Vec2{X: u.size.X, Y: height})
	defer imgui.End()

	drawTransport(u)
	u.sameLineAfter(groupGap)
	imgui.SetNextItemWidth(150 * u.scale)
	drawSpeed(u)
	u.sameLineAfter(groupGap)
	imgui.SetNextItemWidth(-plotWidth - margin*u.scale)
	drawTimeline(u)
	drawStatusLine(u)
	drawPlot(u, u.size.X-plotWidth-margin*u.scale, plotWidth, height)
	return height
}

func drawTransport(u *ui) {
	verb := "Start"
	if u.state.Document.Running || u.state.Document.Busy {
		verb = "Stop"
	}
	if u.toggle(verb, true, 64) {
		u.act("run.toggle")
	}
	u.tooltip("Key: Space")
	imgui.SameLine()
	u.action("run.back", false)
	imgui.SameLine()
	u.action("run.step", false)
	imgui.SameLine()
	u.action("run.reset", false)
}

func drawSpeed(u *ui) {
	doc := u.state.Document
	index := int64(doc.SpeedIndex())
	if u.slider("##speed", &index, 0, int64(len(doc.Speeds())-1), document.SpeedName(doc.View.Speed)) {
		u.tell(document.SetSpeed{Speed: doc.SpeedAt(int(index))})
	}
	u.tooltip("Speed. Keys: - and =")
}

func drawTimeline(u *ui) {
	doc := u.state.Document
	generation := doc.Generation
	shown := message.Grouped(generation) + " of " + message.Grouped(doc.Last)
	imgui.BeginDisabledV(doc.First == doc.Last)
	if u.slider("##timeline", &generation, doc.First, doc.Last, shown) {
		u.tell(document.GoTo{Generation: generation})
	}
	imgui.EndDisabled()
	u.tooltip("The timeline. Drag back to rewind.")
}

func drawStatusLine(u *ui) {
	const (
		brightParts = 2 // the generation and the population
		longestPart = 48
	)
	for i, part := range u.state.StatusLine {
		if i > 0 {
			u.sameLineAfter(20)
		}
		color := dimText
		if i < brightParts {
			color = brightText
		}
		coloredText(color, cutShort(part, longestPart))
	}
}

func drawPlot(u *ui, left, width, barHeight float32) {
	const (
		autoScale = math.MaxFloat32
		stride    = 4 // the bytes of a float32
	)
	plot := u.state.Document.Plot
	if len(plot) == 0 {
		return
	}
	size := imgui.Vec2{X: width, Y: barHeight - 34*u.scale}
	imgui.SetCursorPos(imgui.Vec2{X: left, Y: 8 * u.scale})
	imgui.PlotLinesFloatPtrV("##population", &plot[0], int32(len(plot)), 0, "", 0, autoScale, size, stride)
	imgui.SetCursorPos(imgui.Vec2{X: left + 2*u.scale, Y: barHeight - 24*u.scale})
	coloredText(dimText, "Population")
}
