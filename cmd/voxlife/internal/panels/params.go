//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
)

// A paramsEditor has a slider and a field for each of a formula's params.
type paramsEditor struct {
	// of is the document that the sliders were made for.
	of      document.ID
	sliders map[string]*paramSlider
	// added is what is being typed for a new param.
	added string
	// problem says why the last value was refused.
	problem string
}

type paramSlider struct {
	low, high float64
	// value runs ahead of the rule's while the slider is dragged, and text while it is being typed.
	value                float64
	text                 string
	isDragging, isTyping bool
}

func (e *paramsEditor) draw(u *ui) {
	if e.of != u.id() {
		*e = paramsEditor{of: u.id(), sliders: map[string]*paramSlider{}}
	}
	imgui.SeparatorText("Params")
	for _, param := range u.facts.params {
		if e.sliders[param.Name] == nil {
			e.sliders[param.Name] = new(paramSlider)
		}
		e.drawParam(u, param, e.sliders[param.Name])
	}
	imgui.SetNextItemWidth(restOfRow)
	if u.text("##new param", "Add one, such as p = 0.1", &e.added, submitsOnEnter) {
		name, value, _ := strings.Cut(e.added, "=")
		if e.set(u, explore.Param{Name: strings.TrimSpace(name), Whole: true}, value) {
			e.added = ""
		}
	}
	u.tooltip("Type a name and a number, and press Enter. The formula can then use that name, and it gets a slider.")
	if e.problem != "" {
		paragraph(errorRed, e.problem)
	}
}

func (e *paramsEditor) drawParam(u *ui, param explore.Param, s *paramSlider) {
	const fieldWidth, realSteps = 72, 200
	if !s.isDragging {
		s.value = param.Value
		s.fitRange(param)
	}
	step := (s.high - s.low) / realSteps
	if param.Whole {
		step = 1
	}
	position := int64(math.Round((s.value - s.low) / step))
	imgui.SetNextItemWidth(-(fieldWidth + 6) * u.scale)
	if u.slider("##param "+param.Name, &position, 0, int64(math.Round((s.high-s.low)/step)), param.Name) {
		s.value = s.low + float64(position)*step
		if !param.Whole {
			s.value = explore.Rounded(s.value)
		}
		param.Value = s.value
		if change, ok := e.changeOf(u, param); ok {
			u.tell(document.Tune(change))
		}
	}
	s.isDragging = imgui.IsItemActive()
	if imgui.IsItemDeactivated() {
		u.tell(document.EndTuning{})
	}
	u.tooltip("Drag to change " + param.Name + " as the world runs.")

	imgui.SameLine()
	imgui.SetNextItemWidth(restOfRow)
	if !s.isTyping {
		s.text = explore.Spell(s.value)
	}
	if u.text("##value "+param.Name, "", &s.text, submitsOnEnter) {
		e.set(u, param, s.text)
	}
	s.isTyping = imgui.IsItemActive()
	u.tooltip("Type any value for " + param.Name + ", and press Enter.")
}

// fitRange gives a slider its ends from its param's value, since a param states none. They stay while that is inside.
// A real number up to 1 is most often a chance, so its slider stops there.
func (s *paramSlider) fitRange(param explore.Param) {
	const leastWholeRange = 8
	size := math.Abs(param.Value)
	switch isChance := !param.Whole && size <= 1; {
	case param.Value >= s.low && param.Value < s.high:
		return
	case param.Whole:
		s.high = max(2*size, leastWholeRange)
	case isChance:
		s.high = min(cmp.Or(explore.Rounded(5*size), 1), 1)
	default:
		s.high = explore.Rounded(2 * size)
	}
	s.low = 0
	if param.Value < 0 {
		s.low = -s.high
	}
}

// set gives a param the number that has been typed, and reports whether the rule took it.
// A real param stays real, or the formula's arithmetic would change its kind.
func (e *paramsEditor) set(u *ui, param explore.Param, text string) (ok bool) {
	text = strings.TrimSpace(text)
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		e.problem = "A param is a name and a number, as in p = 0.1 or n = 3."
		return false
	}
	const exactBits = 54 // with the sign, those that a float64 holds
	_, notWhole := strconv.ParseInt(text, 10, exactBits)
	param.Value = value
	param.Whole = param.Whole && notWhole == nil
	change, ok := e.changeOf(u, param)
	if ok {
		u.tell(change)
	}
	return ok
}

func (e *paramsEditor) changeOf(u *ui, param explore.Param) (change document.SetRule, ok bool) {
	dims := u.state.Document.Topology.Dims()
	rule, err := explore.WithParam(u.state.Document.Rule, dims, param)
	e.problem = ""
	if err != nil {
		e.problem = err.Error()
	}
	return document.SetRule{Rule: rule, Dims: dims}, err == nil
}
