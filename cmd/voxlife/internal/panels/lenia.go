//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/rules"
)

// A leniaEditor has plots of a Lenia rule's two curves, and a slider for each of its numbers.
type leniaEditor struct {
	// rule runs ahead of the document's while a slider is dragged.
	rule       *rules.Lenia
	isDragging bool
	// problem says why the last change was refused.
	problem string
}

// A leniaSlider moves a number in steps, of which there are perUnit to 1.
type leniaSlider struct {
	label              string
	value              *float64
	perUnit, low, high float64
	format, tip        string
}

// The sliders end where creatures do. The rule's box takes any number.
const (
	longestRadius = 60
	highestMu     = 0.6
	widestSigma   = 0.1
	mostSteps     = 50
	mostRings     = 6
)

func (e *leniaEditor) draw(u *ui) {
	if !e.isDragging {
		e.rule = u.facts.lenia
	}
	e.isDragging = false
	n := e.rule.Numbers()
	changed := e.drawKernel(u, &n)
	changed = e.drawGrowth(u, &n) || changed
	if changed {
		e.apply(u, n)
	}
	if e.problem != "" {
		paragraph(errorRed, e.problem)
	}
}

func (e *leniaEditor) apply(u *ui, numbers rules.LeniaNumbers) {
	dims := u.state.Document.Topology.Dims()
	rule, err := rules.NewLenia(numbers, dims)
	if err != nil {
		e.problem = err.Error()
		return
	}
	e.rule, e.problem = rule, ""
	change := document.SetRule{Rule: rule, Dims: dims}
	if e.isDragging {
		u.tell(document.Tune(change))
	} else {
		u.tell(change)
	}
}

func (e *leniaEditor) drawKernel(u *ui, n *rules.LeniaNumbers) (changed bool) {
	imgui.SeparatorText("Kernel: which cells count")
	kernel := curvePlot{at: e.rule.KernelAt, end: 1, left: "0", right: fmt.Sprint(n.Radius, " cells away")}
	kernel.draw(u, "kernel")
	u.tooltip("How much a cell counts, by its distance.")
	longest := min(longestRadius, rules.MaxRadius(u.state.Document.Topology.Dims()))
	changed = e.slideWhole(u, "Radius", &n.Radius, 2, longest, "How far a cell sees. Creatures grow in size with it.")
	for i := range n.Peaks {
		const tip = "How much this ring counts. The first is the nearest."
		changed = e.slide(u, leniaSlider{fmt.Sprint("Peak ", i+1), &n.Peaks[i], 12, 0, 1, "%.2f", tip}) || changed
	}
	rings := len(n.Peaks)
	if u.stepper("Rings", &rings, 1, max(mostRings, rings)) {
		n.Peaks = append(n.Peaks, slices.Repeat([]float64{0.5}, rings)...)[:rings]
		changed = true
	}
	u.tooltip("Into how many rings of equal width the radius is divided.")
	changed = choose(u, u.field("Core"), &n.Core, rules.LeniaCores()) || changed
	u.tooltip("How each ring rises to its peak and falls again.")
	return changed
}

func (e *leniaEditor) drawGrowth(u *ui, n *rules.LeniaNumbers) (changed bool) {
	imgui.SeparatorText("Growth: what their mean does")
	end := highestMu
	if n.Mu > highestMu {
		end = 1
	}
	growth := curvePlot{at: e.rule.GrowthAt, least: -1, end: end, left: "0", right: "mean " + explore.Spell(end)}
	growth.draw(u, "growth")
	u.tooltip("Above the line a cell fills, and below it a cell empties.")
	for _, slider := range []leniaSlider{
		{"Mu", &n.Mu, 1000, 0, highestMu, "%.3f", "The mean at which a cell fills fastest."},
		{"Sigma", &n.Sigma, 2000, 0.001, widestSigma, "%.4f", "How far from mu it still fills. Wider is more fertile."},
	} {
		changed = e.slide(u, slider) || changed
	}
	const aboutSteps = "The fewest generations in which a cell can fill. More are slower and smoother."
	changed = e.slideWhole(u, "Steps", &n.Steps, 1, mostSteps, aboutSteps) || changed
	changed = choose(u, u.field("Growth"), &n.Growth, rules.LeniaGrowths()) || changed
	u.tooltip("The shape of the curve.")
	return changed
}

func (e *leniaEditor) slide(u *ui, s leniaSlider) (moved bool) {
	inSteps := func(value float64) int64 { return int64(math.Round(value * s.perUnit)) }
	position := inSteps(*s.value)
	moved = u.slider(u.field(s.label), &position, inSteps(s.low), inSteps(s.high), fmt.Sprintf(s.format, *s.value))
	if moved {
		*s.value = float64(position) / s.perUnit
	}
	e.isDragging = e.isDragging || imgui.IsItemActive()
	if imgui.IsItemDeactivated() {
		u.tell(document.EndTuning{})
	}
	u.tooltip(s.tip)
	return moved
}

func (e *leniaEditor) slideWhole(u *ui, label string, value *int, low, high int, tip string) (moved bool) {
	number := float64(*value)
	moved = e.slide(u, leniaSlider{label, &number, 1, float64(low), float64(high), "%.0f", tip})
	*value = int(number)
	return moved
}

// A curvePlot shows a function from 0 to an end, whose values are from least to 1.
type curvePlot struct {
	at         func(x float64) float64
	least, end float64
	// left and right are written under its two ends.
	left, right string
}

func (c curvePlot) draw(u *ui, id string) {
	const height, fontSize = 62, 12
	corner, list := imgui.CursorScreenPos(), imgui.WindowDrawList()
	size := imgui.Vec2{X: max(imgui.ContentRegionAvail().X, 1), Y: height * u.scale}
	imgui.InvisibleButton(id, size)
	u.remember(id)
	list.AddRectFilledV(corner, corner.Add(size), imgui.ColorU32Vec4(sunken), 4*u.scale, 0)

	imgui.PushFont(imgui.CurrentFont(), fontSize*u.scale)
	defer imgui.PopFont()
	inset, dim := u.vec(6, 5), imgui.ColorU32Vec4(dimText)
	corner = corner.Add(inset)
	size = size.Sub(inset.Mul(2)).Sub(imgui.Vec2{Y: imgui.FontSize() - 2*u.scale})
	size.X = max(size.X, 1) // the curve divides by it
	list.AddTextVec2(corner.Add(imgui.Vec2{Y: size.Y + u.scale}), dim, c.left)
	list.AddTextVec2(corner.Add(size).Add(imgui.Vec2{X: -imgui.CalcTextSize(c.right).X, Y: u.scale}), dim, c.right)

	place := func(x float32, value float64) imgui.Vec2 {
		return corner.Add(imgui.Vec2{X: x, Y: size.Y * float32((1-value)/(1-c.least))})
	}
	list.AddLine(place(0, 0), place(size.X, 0), imgui.ColorU32Vec4(barColor))
	for x := float32(0); x <= size.X; x++ {
		list.PathLineTo(place(x, c.at(c.end*float64(x/size.X))))
	}
	list.PathStrokeV(imgui.ColorU32Vec4(gold), 0, 1.5*u.scale)
}
