//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/rules"
)

const maxStates = 256

// The shapes of a neighborhood: those that have any radius in any dimension, and those of radius 1 in 2D and 3D.
var (
	scalableShapes = []rules.Shape{rules.Moore, rules.VonNeumann, rules.Sphere}
	smallShapes    = []rules.Shape{rules.Edge, rules.Corner, rules.Hex}
)

type rulePanel struct {
	// text is the rule's name, or while the user is typing, what has been typed.
	text     string
	isTyping bool

	birth, survive countsEditor
	formula        formulaEditor
	params         paramsEditor
	lenia          leniaEditor
}

// draw has the reading in words below the controls, since its length changes, and would move them under the pointer.
func (p *rulePanel) draw(u *ui) {
	doc := u.state.Document
	p.drawName(u)
	count, isCount := doc.CountRule()
	switch {
	case isCount:
		p.drawCountRule(u, count)
	case u.facts.lenia != nil:
		p.lenia.draw(u)
	case u.facts.isFormula:
		p.formula.draw(u)
		p.params.draw(u)
	}
	imgui.SeparatorText("In words")
	paragraph(brightText, cutShort(u.facts.inWords, longestMessage))
	imgui.Spacing()
	u.action("file.save-toml", false)
	if isCount {
		imgui.SameLine()
		drawRewrite(u)
	}
}

func (p *rulePanel) drawName(u *ui) {
	doc := u.state.Document
	if !p.isTyping {
		p.text = doc.RuleName()
	}
	imgui.SetNextItemWidth(restOfRow)
	if u.text("##rule", "B3/S23, 4555, 4/4/5/M...", &p.text, submitsOnEnter) && p.text != doc.RuleName() {
		u.tell(document.SetRuleText{Text: p.text})
	}
	p.isTyping = imgui.IsItemActive()
	u.tooltip("Type or paste a rule in any notation, or the name of a rule or a rule file, and press Enter.")
}

func (p *rulePanel) drawCountRule(u *ui, rule document.CountRule) {
	dims := u.state.Document.Topology.Dims()
	shapes := scalableShapes
	if (dims == 2 || dims == 3) && rule.Radius <= 1 {
		shapes = slices.Concat(scalableShapes, smallShapes)
	}
	changed := p.birth.draw(u, "Birth", "A dead cell is born", &rule.Birth, rule.Total())
	changed = p.survive.draw(u, "Survive", "A live cell lives on", &rule.Survive, rule.Total()) || changed
	changed = u.stepper("States", &rule.States, 2, maxStates) || changed
	u.tooltip("With more than 2, a cell that dies fades through the others before it can be born again.")
	changed = choose(u, u.field("Neighborhood"), &rule.Shape, shapes) || changed
	u.tooltip("Which cells count as neighbors: moore is all that touch, and von-neumann those that share a face.")
	if slices.Contains(scalableShapes, rule.Shape) {
		changed = u.stepper("Radius", &rule.Radius, 1, rules.MaxRadius(dims)) || changed
		u.tooltip("How many cells away a neighbor may be.")
	}
	if changed {
		u.tell(document.SetCountRule{Rule: rule})
	}
}

func drawRewrite(u *ui) {
	if u.button("Write as a formula") {
		dims := u.state.Document.Topology.Dims()
		if rule, err := explore.AsFormula(u.state.Document.Rule, dims); err != nil {
			u.send(workbench.Fail(err))
		} else {
			u.tell(document.SetRule{Rule: rule, Dims: dims})
		}
	}
	u.tooltip("Turn this rule into a formula that does the same, which you can then change in any way.")
}
