//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/rules"
)

const (
	// maxToggles is the highest total for which each count has a button.
	maxToggles    = 124
	togglesPerRow = 9
	maxStates     = 256
)

// The shapes of a neighborhood: those that have any radius in any dimension, and those of radius 1 in 2D and 3D.
var (
	scalableShapes = []rules.Shape{rules.Moore, rules.VonNeumann, rules.Sphere}
	smallShapes    = []rules.Shape{rules.Edge, rules.Corner, rules.Hex}
)

type rulePanel struct {
	// text is the rule's name, or while the user is typing, what has been typed.
	text     string
	isTyping bool
}

func (p *rulePanel) draw(u *ui) {
	doc := u.state.Document
	inWords := strings.Join(doc.RuleInWords(), "\n")
	if !p.isTyping {
		p.text = doc.RuleName()
	}
	imgui.SetNextItemWidth(restOfRow)
	if u.text("##rule", "B3/S23, 4555, 4/4/5/M...", &p.text, submitsOnEnter) && p.text != doc.RuleName() {
		u.tell(document.SetRuleText{Text: p.text})
	}
	p.isTyping = imgui.IsItemActive()
	u.tooltip("Type or paste a rule in any notation, and press Enter.\n\n" + inWords)
	if rule, ok := doc.CountRule(); ok {
		drawCountRule(u, rule)
	} else {
		paragraph(dimText, inWords)
	}
	u.action("file.save-toml", false)
	drawPresets(u, doc.IsFlat())
	drawPresets(u, !doc.IsFlat())
}

func drawCountRule(u *ui, rule document.CountRule) {
	dims := u.state.Document.Topology.Dims()
	shapes := scalableShapes
	if (dims == 2 || dims == 3) && rule.Radius <= 1 {
		shapes = slices.Concat(scalableShapes, smallShapes)
	}
	changed := drawCounts(u, "Birth", &rule.Birth, rule.Total())
	changed = drawCounts(u, "Survive", &rule.Survive, rule.Total()) || changed
	changed = u.stepper("States", &rule.States, 2, maxStates) || changed
	changed = choose(u, u.field("Neighborhood"), &rule.Shape, shapes) || changed
	if slices.Contains(scalableShapes, rule.Shape) {
		changed = u.stepper("Radius", &rule.Radius, 1, rules.MaxRadius(dims)) || changed
	}
	if changed {
		u.tell(document.SetCountRule{Rule: rule})
	}
}

func drawCounts(u *ui, name string, counts *rules.Counts, total int) (changed bool) {
	const gap = 2
	if total > maxToggles {
		paragraph(dimText, fmt.Sprintf("%s: %v, of %d. Type above to change it.", name, *counts, total))
		return false
	}
	coloredText(dimText, name)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, u.vec(0, 3))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(gap, gap))
	width := (imgui.ContentRegionAvail().X/u.scale+gap)/togglesPerRow - gap
	for n := range total + 1 {
		if n%togglesPerRow > 0 {
			imgui.SameLine()
		}
		if u.toggle(strconv.Itoa(n)+"##"+name, counts.Has(n), width) {
			*counts = counts.Toggle(n)
			changed = true
		}
	}
	imgui.PopStyleVarV(2)
	imgui.Spacing()
	return changed
}

// drawPresets is the gallery of those that are flat, or of the others.
func drawPresets(u *ui, flat bool) {
	if flat {
		imgui.SeparatorText("Presets in 1D and 2D")
	} else {
		imgui.SeparatorText("Presets in 3D and up")
	}
	shown := 0
	for _, preset := range u.thumbnails.presets {
		if isFlat := preset.Dims <= 2; isFlat != flat {
			continue
		}
		if u.tile(shown, preset.Key, preset.Name) {
			u.send(workbench.OpenPreset(preset.Key))
		}
		u.tooltip(preset.Name + "\n" + preset.Description)
		shown++
	}
}
