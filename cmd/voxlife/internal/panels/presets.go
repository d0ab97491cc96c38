//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/rules"
)

// A presetsPanel is the gallery. Its order does not depend on what is open, so no tile moves when one is clicked.
type presetsPanel struct {
	search string
	// only is "2D" or "3D" to list one kind of world, and otherwise "".
	only string
}

func (p *presetsPanel) draw(u *ui) {
	const kindWidth = 36
	imgui.SetNextItemWidth(-2 * (kindWidth + 4) * u.scale)
	u.text("##preset", "Search", &p.search, 0)
	u.tooltip("List only those that have these words in their name, rule, family or description.")
	for _, kind := range []string{"2D", "3D"} {
		u.sameLineAfter(4)
		if u.toggle(kind+"##only", p.only == kind, kindWidth) {
			p.toggleKind(kind)
		}
		u.tooltip("List only the presets for the " + kind + " world.")
	}

	imgui.BeginChildStr("gallery")
	defer imgui.EndChild()
	exhibits := slices.DeleteFunc(slices.Concat(u.state.Exploration.Kept, explore.Presets()), p.hides)
	if len(exhibits) == 0 {
		paragraph(dimText, "Nothing matches.")
	}
	index := 0
	for i, exhibit := range exhibits {
		if i == 0 || exhibit.Family != exhibits[i-1].Family {
			imgui.SeparatorText(exhibit.Family)
			index = 0
		}
		drawExhibit(u, index, exhibit)
		index++
	}
}

func (p *presetsPanel) toggleKind(kind string) {
	if p.only == kind {
		kind = ""
	}
	p.only = kind
}

func (p *presetsPanel) hides(exhibit explore.Exhibit) bool {
	isOtherKind := p.only != "" && (exhibit.Dims <= 2) != (p.only == "2D")
	return isOtherKind || !exhibit.Matches(p.search)
}

func drawExhibit(u *ui, index int, exhibit explore.Exhibit) {
	doc := u.state.Document
	shown := tile{source: exhibit.Source, name: exhibit.Name, isFile: exhibit.Family == explore.KeptFamily}
	if exhibit.Rule != nil {
		shown.badge = strconv.Itoa(exhibit.Dims) + "D"
	}
	if shown.isFile {
		shown.isOpen = exhibit.Source == u.state.Exploration.KeptPath
	} else if exhibit.Name == doc.Config().Name && exhibit.Dims == doc.Topology.Dims() {
		shown.isOpen = rules.Equal(exhibit.Rule, doc.Rule)
	}
	if shown.draw(u, index) {
		u.send(workbench.OpenExhibit(exhibit))
	}
	facts := []string{exhibit.Name, exhibit.Spelling, exhibit.Description}
	u.tooltip(strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), "\n"))
}
