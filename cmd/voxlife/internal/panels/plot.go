//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/dustin/go-humanize"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/runner"
)

// A plot places samples in a part of the window.
type plot struct {
	corner, size imgui.Vec2
	samples      []runner.Sample
	low, high    float64
}

// drawPlot shows the population over the last few hundred frames, with its least and its most at the left.
func drawPlot(u *ui, size imgui.Vec2) {
	const fontSize = 12
	doc := u.state.Document
	corner, list := imgui.CursorScreenPos(), imgui.WindowDrawList()
	imgui.InvisibleButton("plot", size)
	u.remember("plot")
	u.tooltip(describePlot(u))
	list.AddRectFilledV(corner, corner.Add(size), imgui.ColorU32Vec4(sunken), 4*u.scale, 0)
	if len(doc.Plot) == 0 {
		return
	}
	p := plot{samples: doc.Plot}
	p.fitRange()

	imgui.PushFont(imgui.CurrentFont(), fontSize*u.scale)
	defer imgui.PopFont()
	inset, dim := u.vec(4, 3), imgui.ColorU32Vec4(dimText)
	high, low := shortNumber(p.high), shortNumber(p.low)
	list.AddTextVec2(corner.Add(inset), dim, high)
	list.AddTextVec2(corner.Add(imgui.Vec2{X: inset.X, Y: size.Y - inset.Y - imgui.FontSize()}), dim, low)
	numbers := imgui.Vec2{X: max(imgui.CalcTextSize(high).X, imgui.CalcTextSize(low).X) + inset.X}
	p.corner = corner.Add(inset).Add(numbers)
	p.size = size.Sub(inset.Mul(2)).Sub(numbers)

	for state := 1; state < len(p.last().OfState); state++ {
		p.drawLine(stateColor(doc, state), u.scale, func(s runner.Sample) (float64, bool) {
			if state >= len(s.OfState) {
				return 0, false
			}
			return float64(s.OfState[state]), true
		})
	}
	p.drawLine(brightText, u.scale, func(s runner.Sample) (float64, bool) { return s.Population, true })
}

func (p *plot) last() runner.Sample { return p.samples[len(p.samples)-1] }

// fitRange starts from 0 where the states have lines of their own, which may lie far below the total.
func (p *plot) fitRange() {
	p.low = math.Inf(1)
	for _, sample := range p.samples {
		p.low = min(p.low, sample.Population)
		p.high = max(p.high, sample.Population)
	}
	if p.last().OfState != nil || p.low == p.high {
		p.low = 0
	}
}

func (p *plot) drawLine(color imgui.Vec4, width float32, valueOf func(runner.Sample) (value float64, ok bool)) {
	list := imgui.WindowDrawList()
	first := p.samples[0].Generation
	for _, sample := range p.samples {
		if value, ok := valueOf(sample); ok {
			across := float32(sample.Generation-first) / float32(max(p.last().Generation-first, 1))
			down := 1 - float32((value-p.low)/max(p.high-p.low, 1))
			list.PathLineTo(p.corner.Add(imgui.Vec2{X: across * p.size.X, Y: down * p.size.Y}))
		}
	}
	list.PathStrokeV(imgui.ColorU32Vec4(color), 0, width)
}

// shortNumber spells a population in a few characters, as 9,876 or 12.3k.
func shortNumber(n float64) string {
	const mostInFull = 9999
	if n <= mostInFull {
		return message.Grouped(int64(n))
	}
	n = explore.Rounded(n) // first, so that 999,999 is 1M
	value, prefix := humanize.ComputeSI(n)
	if isPastThePrefixes := value >= 1000; isPastThePrefixes {
		value, prefix = n, ""
	}
	return strconv.FormatFloat(value, 'g', 3, 64) + prefix
}

func describePlot(u *ui) string {
	samples := u.state.Document.Plot
	plotted := "The population"
	if u.state.Document.Mass != nil {
		plotted = "The mass"
	}
	if len(samples) == 0 {
		return plotted + " over time."
	}
	last := samples[len(samples)-1]
	lines := []string{fmt.Sprintf("%s from generation %s to %s.",
		plotted, message.Grouped(samples[0].Generation), message.Grouped(last.Generation))}
	for state := 1; state < len(last.OfState); state++ {
		if state == 1 {
			lines = append(lines, "Each state has a line in its own color. There are now:")
		}
		lines = append(lines, message.Grouped(last.OfState[state])+" in state "+u.facts.stateName(state))
	}
	return strings.Join(lines, "\n")
}
