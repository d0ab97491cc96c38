//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/rules"
)

// A formulaEditor has the text of a formula as it is being typed, until that is applied.
type formulaEditor struct {
	of document.ID
	// applied is the formula that the world has.
	applied, text string
	// checked and version are the text and the rule from which rule or else fault was last made.
	checked string
	version document.Version
	rule    rules.Rule
	fault   *explore.Fault
}

func (e *formulaEditor) draw(u *ui) {
	if e.of != u.id() || e.applied != u.facts.formula {
		*e = formulaEditor{of: u.id(), applied: u.facts.formula, text: u.facts.formula}
	}
	coloredText(dimText, "A cell's next state is")
	submitted := e.drawText(u)
	isChanged := e.text != e.applied
	if isChanged {
		e.check(u.state.Document)
	}
	canApply := isChanged && e.fault == nil
	if isChanged && e.fault != nil {
		imgui.WindowDrawList().AddRectV(imgui.ItemRectMin(), imgui.ItemRectMax(), imgui.ColorU32Vec4(errorRed),
			4*u.scale, 0, u.scale)
		drawFault(u, e.text, *e.fault)
	}

	imgui.BeginDisabledV(!canApply)
	if clicked := u.toggle("Apply##formula", true, 70); canApply && (clicked || submitted) {
		u.tell(document.SetRule{Rule: e.rule, Dims: u.state.Document.Topology.Dims(), Written: true})
	}
	imgui.EndDisabled()
	u.tooltip("Run the world under this formula.\nKey: Ctrl+Enter")
	imgui.SameLine()
	imgui.BeginDisabledV(!isChanged)
	if u.button("Revert##formula") {
		e.text = e.applied
	}
	imgui.EndDisabled()
	u.tooltip("Go back to the formula that the world is running.")
}

// drawText reports Ctrl+Enter.
func (e *formulaEditor) drawText(u *ui) (submitted bool) {
	const leastLines, mostShare = 4, 0.4
	imgui.PushFont(u.mono, monoPixels*u.scale)
	width := imgui.ContentRegionAvail().X
	height := imgui.CalcTextSizeV(e.text+"\n.", false, width-32*u.scale).Y
	height = min(max(height, leastLines*imgui.FontSize()), mostShare*u.size.Y) + 8*u.scale
	imgui.PushStyleColorVec4(imgui.ColFrameBg, sunken)
	const flags = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsWordWrap
	submitted = imgui.InputTextMultiline("##formula", &e.text, imgui.Vec2{X: width, Y: height}, flags, nil)
	imgui.PopStyleColor()
	imgui.PopFont()
	u.remember("##formula")
	u.isEditing = imgui.IsItemActive()
	u.tooltip("self is the cell's state, and neighbors(1) counts the neighbors in state 1. " +
		"The manual's page on formulas has the rest.")
	return submitted
}

func (e *formulaEditor) check(doc document.State) {
	if e.checked == e.text && e.version == doc.Version() {
		return
	}
	e.checked = e.text
	e.version = doc.Version()
	e.fault = nil
	rule, err := explore.WithFormula(doc.Rule, doc.Topology.Dims(), e.text)
	e.rule = rule
	if err != nil {
		e.fault = new(explore.FaultOf(err))
	}
}

// drawFault quotes the text around a fault, with a mark under the place.
func drawFault(u *ui, text string, fault explore.Fault) {
	const before, after = 22, 14 // characters, which fit the narrowest panel
	if lines := strings.Split(text, "\n"); fault.Line >= 1 && fault.Line <= len(lines) {
		line := []rune(strings.ReplaceAll(lines[fault.Line-1], "\t", " "))
		at := min(max(fault.Column-1, 0), len(line))
		start := max(at-before, 0)
		imgui.PushFont(u.mono, monoPixels*u.scale)
		coloredText(errorRed, string(line[start:min(at+after, len(line))])+"\n"+strings.Repeat(" ", at-start)+"^")
		imgui.PopFont()
		fault.Message = fmt.Sprintf("Line %d: %s", fault.Line, fault.Message)
	}
	paragraph(errorRed, cutShort(fault.Message, longestMessage))
}
