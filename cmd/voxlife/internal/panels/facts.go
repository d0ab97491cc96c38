//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/rules"
)

// ruleFacts are what the panels show of a rule. They are too slow to work out in every frame.
type ruleFacts struct {
	version    document.Version
	inWords    string
	stateNames []string
	formula    string
	isFormula  bool
	params     []explore.Param
	lenia      *rules.Lenia // may be nil
}

func (f *ruleFacts) update(doc document.State) {
	if f.version == doc.Version() {
		return
	}
	*f = ruleFacts{
		version:    doc.Version(),
		inWords:    strings.Join(doc.RuleInWords(), "\n"),
		stateNames: rules.StateNames(doc.Rule),
		params:     explore.Params(doc.Rule),
	}
	f.lenia, _ = rules.As[*rules.Lenia](doc.Rule)
	f.formula, f.isFormula = explore.Formula(doc.Rule)
}

func (f *ruleFacts) stateName(state int) string {
	if state < len(f.stateNames) {
		return f.stateNames[state]
	}
	return strconv.Itoa(state)
}

// stateColor returns the color that a live state has when cells are colored by state.
func stateColor(doc document.State, state int) imgui.Vec4 {
	parts := doc.View.StateColor(uint8(state), doc.Rule.States()).RGB()
	return imgui.Vec4{X: parts[0], Y: parts[1], Z: parts[2], W: 1}
}
