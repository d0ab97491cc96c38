//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/render3d/view"
)

func drawStyle(u *ui) {
	const widestGap, largestPrint = 0.6, 300
	v := u.state.Document.View
	imgui.SeparatorText("Style")
	changed := choose(u, u.field("Style"), &v.Style, view.Styles())
	u.tooltip("The shape that cells take: cubes, balls, one smooth surface, or a cloud that glows.")
	if v.Style == view.Cubes || v.Style == view.Balls {
		changed = u.dial(dial{"Gap", &v.Gap, 0, widestGap, "%.2f", "The space between cells."}) || changed
	}
	changed = drawOpacity(u, &v) || changed
	millimeters, shown := int64(v.PrintSize), fmt.Sprintf("%.0f mm", v.PrintSize)
	if millimeters == 0 {
		shown = "1 mm a cell"
	}
	if u.slider(u.field("Print size"), &millimeters, 0, largestPrint, shown) {
		v.PrintSize = float64(millimeters)
		changed = true
	}
	u.tooltip("The longest side of the model, when it is saved as an .stl file.")
	if changed {
		u.tell(document.SetView{View: v})
	}
}

func drawOpacity(u *ui, v *view.View) (changed bool) {
	percent := int64(math.Round(100 * v.OpacityOf(1)))
	shown := fmt.Sprintf("%d%% opaque", percent)
	if len(v.Opacity) > 0 && slices.Min(v.Opacity) != slices.Max(v.Opacity) {
		shown = "by state, below"
	}
	changed = u.slider(u.field("Opacity"), &percent, 0, 100, shown)
	u.tooltip("How much every cell hides of what is behind it.")
	if changed {
		v.Opacity = []float64{float64(percent) / 100}
	}
	return changed
}

// drawStateLooks gives each live state a row.
func drawStateLooks(u *ui) {
	v, states := u.state.Document.View, u.state.Document.Rule.States()
	imgui.SeparatorText("States")
	changed := false
	for state := 1; state < states; state++ {
		rowSize := (imgui.Vec2{X: 1, Y: imgui.FrameHeight()})
		if !imgui.IsRectVisible(rowSize) {
			imgui.Dummy(rowSize) // a rule may have hundreds
			continue
		}
		changed = drawStateLook(u, &v, uint8(state)) || changed
	}
	if changed {
		u.tell(document.SetView{View: v})
	}
}

func drawStateLook(u *ui, v *view.View, state uint8) (changed bool) {
	const longestName, glowColumn = 12, 140
	id, states := strconv.Itoa(int(state)), u.state.Document.Rule.States()
	color := v.StateColor(state, states)
	if swatch(u, "##color "+id, &color) {
		v.Colors = forEachState(states, func(other uint8) view.Color { return v.StateColor(other, states) })
		v.Colors[state-1] = color
		v.Color = view.ByState
		changed = true
	}
	u.tooltip("Click to give this state an exact color.")
	imgui.SameLine()
	isShown := !v.Hide.Has(state)
	if u.checkbox(asLabel(cutShort(u.facts.stateName(int(state)), longestName))+"##show "+id, &isShown) {
		v.Hide.Set(state, !isShown)
		changed = true
	}
	u.tooltip("Show the cells in state " + id + ", or hide them.")
	if u.state.Lens.IsFlat() {
		return changed
	}
	u.sameLineAt(glowColumn)
	if u.toggle("Glow##"+id, v.Glow.Has(state), 0) {
		v.Glow.Set(state, !v.Glow.Has(state))
		changed = true
	}
	u.tooltip("Let the cells in state " + id + " give off light.")
	imgui.SameLine()
	return drawStateOpacity(u, v, state) || changed
}

func drawStateOpacity(u *ui, v *view.View, state uint8) (changed bool) {
	percent := int64(math.Round(100 * v.OpacityOf(state)))
	imgui.SetNextItemWidth(restOfRow)
	changed = u.slider("##opacity "+strconv.Itoa(int(state)), &percent, 0, 100, fmt.Sprintf("%d%% opaque", percent))
	u.tooltip("How much the cells in this state hide of what is behind them.")
	if changed {
		v.Opacity = forEachState(u.state.Document.Rule.States(), v.OpacityOf)
		v.Opacity[state-1] = float64(percent) / 100
	}
	return changed
}

// forEachState lists something of each live state of a rule that has so many.
func forEachState[T view.Color | float64](states int, of func(state uint8) T) []T {
	var list []T
	for state := 1; state < states; state++ {
		list = append(list, of(uint8(state)))
	}
	return list
}
