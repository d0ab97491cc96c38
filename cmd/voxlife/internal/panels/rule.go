//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/rules"
)

// maxToggles is the highest total for which each count has a button.
const maxToggles = 124

func (p *Panels) ruleTab() {
	b := p.b
	if !p.editingRule {
		p.ruleText = b.RuleName()
	}
	imgui.SetNextItemWidth(-1)
	if imgui.InputTextWithHint("##rule", "B3/S23, 4555, 4/4/5/M...", &p.ruleText, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll, nil) {
		b.SetRuleText(p.ruleText)
	}
	p.editingRule = imgui.IsItemActive()
	p.remember("##rule")
	p.tooltip("Type or paste a rule in any notation, and press Enter.\n\n" + strings.Join(b.RuleInWords(), " "))
	if rule, ok := b.CountRule(); ok {
		changed := p.countToggles("Birth", &rule.Birth, rule.Total)
		changed = p.countToggles("Survive", &rule.Survive, rule.Total) || changed
		changed = p.stepper("States", &rule.States, 2, 256) || changed
		dims, shapes := b.Status.Topology.Dims(), []rules.Shape{rules.Moore, rules.VonNeumann, rules.Sphere, rules.Edge, rules.Corner, rules.Hex}
		if dims != 2 && dims != 3 || rule.Radius > 1 {
			shapes = shapes[:3]
		}
		shape, picked := choose(p, p.field("Neighborhood"), rule.Shape, shapes)
		if rule.Shape = shape; slices.Contains(shapes[:3], shape) {
			changed = p.stepper("Radius", &rule.Radius, 1, rules.MaxRadius(dims)) || changed
		}
		if changed || picked {
			b.SetCountRule(rule)
		}
	} else {
		paragraph(dimText, strings.Join(b.RuleInWords(), " "))
	}
	p.action("Save as TOML...", false)
	p.presetGallery()
}

func (p *Panels) countToggles(name string, counts *rules.Counts, total int) (changed bool) {
	if total > maxToggles {
		paragraph(dimText, fmt.Sprintf("%s: %v, of %d. Type above to change it.", name, *counts, total))
		return false
	}
	coloredText(dimText, name)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{Y: 3 * p.scale})
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: 2 * p.scale, Y: 2 * p.scale})
	width := (imgui.ContentRegionAvail().X/p.scale+2)/9 - 2
	for n := range total + 1 {
		if n%9 > 0 {
			imgui.SameLine()
		}
		if p.toggle(strconv.Itoa(n)+"##"+name, counts.Has(n), width) {
			*counts, changed = counts.Toggle(n), true
		}
	}
	imgui.PopStyleVarV(2)
	imgui.Spacing()
	return changed
}

func (p *Panels) presetGallery() {
	for _, flat := range []bool{p.b.IsFlatWorld(), !p.b.IsFlatWorld()} {
		if flat {
			imgui.SeparatorText("Presets in 1D and 2D")
		} else {
			imgui.SeparatorText("Presets in 3D and up")
		}
		shown := 0
		for _, preset := range p.thumbnails.presets {
			if preset.Dims <= 2 != flat {
				continue
			}
			if p.tile(shown, preset.Key, preset.Name) {
				p.b.OpenPreset(preset.Key)
			}
			p.tooltip(preset.Name + "\n" + preset.Description)
			shown++
		}
	}
}
