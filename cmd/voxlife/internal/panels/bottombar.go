//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/number"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
)

// A bottomBar has the controls of time, the counters and the plot.
type bottomBar struct {
	// generation is what is being typed into the field that goes to one.
	generation string
}

func (b *bottomBar) draw(u *ui) (height float32) {
	const margin, goToWidth = 10, 128
	height = 2*imgui.FrameHeight() + 18*u.scale
	plotWidth := min(280*u.scale, u.size.X/6)
	plotLeft := u.size.X - plotWidth - margin*u.scale
	beginFixed("transport", imgui.Vec2{Y: u.size.Y - height}, imgui.Vec2{X: u.size.X, Y: height})
	defer imgui.End()

	drawTransport(u)
	u.sameLineAfter(margin)
	imgui.SetNextItemWidth(min(150*u.scale, u.size.X/8))
	drawSpeed(u)
	imgui.SameLine()
	imgui.SetNextItemWidth(max(plotLeft-imgui.CursorPosX()-(goToWidth+margin+6)*u.scale, 1))
	drawTimeline(u)
	imgui.SameLine()
	imgui.SetNextItemWidth(goToWidth * u.scale)
	b.drawGoTo(u)

	imgui.PushClipRect(imgui.Vec2{}, imgui.Vec2{X: plotLeft - margin*u.scale, Y: u.size.Y}, true)
	drawStatusLine(u)
	imgui.PopClipRect()
	imgui.SetCursorPos(imgui.Vec2{X: plotLeft, Y: 6 * u.scale})
	drawPlot(u, imgui.Vec2{X: plotWidth, Y: height - 12*u.scale})
	return height
}

func drawTransport(u *ui) {
	verb := "Start"
	if u.state.Document.Running || u.state.Document.Busy {
		verb = "Stop"
	}
	if u.toggle(verb, true, 56) {
		u.act("run.toggle")
	}
	u.tooltip(workbench.ActionOf("run.toggle").Tip())
	for _, id := range []workbench.ActionID{"run.back", "run.step", "run.reset"} {
		u.sameLineAfter(3)
		u.action(id, false)
	}
}

func drawSpeed(u *ui) {
	doc := u.state.Document
	index := int64(doc.SpeedIndex())
	if u.slider("##speed", &index, 0, int64(len(doc.Speeds())-1), document.SpeedName(doc.View.Speed)) {
		u.tell(document.SetSpeed{Speed: doc.SpeedAt(int(index))})
	}
	u.tooltip("The speed, in generations a second.\nKeys: - and =")
}

// drawTimeline shows the progress instead, on the way to a generation that lies beyond it.
func drawTimeline(u *ui) {
	doc := u.state.Document
	generation, last := doc.Generation, max(doc.Last, doc.Goal)
	shown := message.Grouped(generation) + " of " + message.Grouped(last)
	if imgui.CalcTextSize(shown).X > imgui.CalcItemWidth() {
		shown = fmt.Sprintf("%.0f%%", 100*float64(generation-doc.First)/float64(max(last-doc.First, 1)))
	}
	imgui.BeginDisabledV(doc.First == last)
	if u.slider("##timeline", &generation, doc.First, last, shown) {
		u.tell(document.GoTo{Generation: generation})
	}
	imgui.EndDisabled()
	u.tooltip("The timeline of this run. Drag back to rewind.")
}

func (b *bottomBar) drawGoTo(u *ui) {
	if u.text("##generation", "Go to generation", &b.generation, submitsOnEnter) && b.generation != "" {
		if generation, err := number.ParseCount(b.generation); err != nil {
			u.send(workbench.Fail(fmt.Errorf("%q is no generation: %w", b.generation, err)))
		} else {
			u.tell(document.GoTo{Generation: generation})
			b.generation = ""
		}
	}
	u.tooltip("Type any generation, past or future, such as 10,000 or 2^20, and press Enter. Esc stops on the way.")
}

func drawStatusLine(u *ui) {
	const (
		brightParts = 2 // the generation and the population
		longestPart = 64
	)
	for i, part := range u.state.StatusLine {
		if i > 0 {
			u.sameLineAfter(18)
		}
		color := dimText
		if i < brightParts {
			color = brightText
		}
		coloredText(color, cutShort(part, longestPart))
	}
}
