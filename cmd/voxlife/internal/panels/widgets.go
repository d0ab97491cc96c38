//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

// Text that may come from a file goes only through TextUnformatted, since the library's other text functions are printf.

func coloredText(color imgui.Vec4, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, color)
	imgui.TextUnformatted(text)
	imgui.PopStyleColor()
}

func paragraph(color imgui.Vec4, text string) {
	imgui.PushTextWrapPos()
	coloredText(color, text)
	imgui.PopTextWrapPos()
}

func (p *Panels) remember(label string) {
	low, high := imgui.ItemRectMin(), imgui.ItemRectMax()
	p.places[label] = image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
}

func (p *Panels) tooltip(text string) {
	if imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenDisabled) && !imgui.IsAnyItemActive() && imgui.BeginTooltip() {
		imgui.PushTextWrapPosV(300 * p.scale)
		imgui.TextUnformatted(text)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}

// toggle is a button that is lit while on. A width of 0 fits the label.
func (p *Panels) toggle(label string, on bool, width float32) bool {
	if on {
		imgui.PushStyleColorVec4(imgui.ColButton, accent)
		imgui.PushStyleColorVec4(imgui.ColButtonHovered, rgb(0x3a98aa))
		defer imgui.PopStyleColorV(2)
	}
	clicked := imgui.ButtonV(label, imgui.Vec2{X: width * p.scale})
	p.remember(label)
	return clicked
}

func (p *Panels) button(label string) bool { return p.toggle(label, false, 0) }

func firstKey(action workbench.Action) string { return strings.Fields(action.Keys)[0] }

// action is the button for one of the workbench's actions, with its key in a tooltip.
func (p *Panels) action(label string, on bool) {
	action := workbench.ActionNamed(label)
	if p.toggle(label, on, 0) {
		action.Do(p.b)
	}
	p.tooltip("Key: " + firstKey(action))
}

// actions is a row of buttons that wraps.
func (p *Panels) actions(labels ...string) {
	for i, label := range labels {
		if i > 0 {
			p.sameLineIfRoom(imgui.CalcTextSize(label).X + 16*p.scale)
		}
		p.action(label, false)
	}
}

func (p *Panels) sameLineIfRoom(width float32) {
	if imgui.SameLine(); imgui.ContentRegionAvail().X < width {
		imgui.NewLine()
	}
}

// field writes a label in the left column, and gives the next control the rest of the row. It returns that control's hidden label.
func (p *Panels) field(label string) string {
	imgui.AlignTextToFramePadding()
	coloredText(dimText, label)
	imgui.SameLineV(98*p.scale, -1)
	imgui.SetNextItemWidth(-1)
	return "##" + label
}

func (p *Panels) checkbox(label string, on *bool) bool {
	changed := imgui.Checkbox(label, on)
	p.remember(label)
	return changed
}

// choose is a drop-down list. It returns what was picked, if anything was.
func choose[T ~string](p *Panels, id string, present T, choices []T) (picked T, ok bool) {
	open := imgui.BeginComboV(id, string(present), imgui.ComboFlagsHeightLarge)
	if !open {
		p.remember(id)
		return present, false
	}
	defer imgui.EndCombo()
	for _, choice := range choices {
		if imgui.SelectableBoolV(string(choice), choice == present, 0, imgui.Vec2{}) {
			picked, ok = choice, true
		}
		p.remember(string(choice))
	}
	if !ok {
		return present, false
	}
	return picked, true
}

// number is a field for a whole number. It changes the value as soon as what is typed is one.
func (p *Panels) number(id string, value *int64) bool {
	text := strconv.FormatInt(*value, 10)
	typed := imgui.InputTextWithHint(id, "", &text, imgui.InputTextFlagsCharsDecimal|imgui.InputTextFlagsAutoSelectAll, nil)
	p.remember(id)
	n, err := strconv.ParseInt(text, 10, 61)
	if typed && err == nil {
		*value = n
	}
	return typed && err == nil
}

// numbers is a row of fields that share the width.
func (p *Panels) numbers(label string, values []int64) (changed bool) {
	p.field(label)
	width := (imgui.ContentRegionAvail().X+3*p.scale)/float32(len(values)) - 3*p.scale
	for i := range values {
		if i > 0 {
			imgui.SameLineV(0, 3*p.scale)
		}
		imgui.SetNextItemWidth(width)
		changed = p.number("##"+label+strconv.Itoa(i), &values[i]) || changed
	}
	return changed
}

// slider covers any range of whole numbers, coarsely if it is vast.
func (p *Panels) slider(id string, value *int64, low, high int64, shown string) bool {
	const mostSteps = 1 << 20
	step := (high-low)/mostSteps + 1
	position := int32((min(max(*value, low), high) - low) / step)
	moved := imgui.SliderIntV(id, &position, 0, int32((high-low)/step), strings.ReplaceAll(shown, "%", "%%"), imgui.SliderFlagsNoInput)
	if p.remember(id); moved {
		*value = low + int64(position)*step
	}
	return moved
}

// stepper is a small number with buttons either side.
func (p *Panels) stepper(label string, value *int, low, high int) bool {
	n := int32(*value)
	id := p.field(label)
	imgui.InputIntV(id, &n, 1, 1, 0)
	p.remember(id)
	changed := int(n) != *value && int(n) >= low && int(n) <= high
	if changed {
		*value = int(n)
	}
	return changed
}
