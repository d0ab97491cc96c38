//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/number"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

// Text that may come from a file goes only through TextUnformatted. The library's other text functions are printf.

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

// asLabel keeps the library from hiding the rest of a text, as it does after ##.
func asLabel(text string) string {
	for strings.Contains(text, "##") {
		text = strings.ReplaceAll(text, "##", "# #")
	}
	return text
}

// longestMessage bounds any text from a file that is shown in one piece, in bytes.
const longestMessage = 3000

// cutShort returns at most so many bytes of a text, and no part of a character.
func cutShort(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most]
}

// toggle is a button that is lit while on. A width of 0 fits the label.
func (u *ui) toggle(label string, on bool, width float32) (clicked bool) {
	if on {
		imgui.PushStyleColorVec4(imgui.ColButton, accent)
		imgui.PushStyleColorVec4(imgui.ColButtonHovered, hoveredAccent)
		defer imgui.PopStyleColorV(2)
	}
	clicked = imgui.ButtonV(label, u.vec(width, 0))
	u.remember(label)
	return clicked
}

func (u *ui) button(label string) (clicked bool) { return u.toggle(label, false, 0) }

// action is the button for one of the workbench's actions.
func (u *ui) action(id workbench.ActionID, on bool) {
	action := workbench.ActionOf(id)
	if u.toggle(action.Label, on, 0) {
		u.act(id)
	}
	u.tooltip(action.Tip())
}

// actionIf is [ui.action] for one that cannot always be done.
func (u *ui) actionIf(id workbench.ActionID, canBeDone bool) {
	imgui.BeginDisabledV(!canBeDone)
	u.action(id, false)
	imgui.EndDisabled()
}

// actions is a row of buttons that wraps.
func (u *ui) actions(ids ...workbench.ActionID) {
	const padding = 16
	for i, id := range ids {
		if i > 0 {
			sameLineIfRoom(imgui.CalcTextSize(workbench.ActionOf(id).Label).X + padding*u.scale)
		}
		u.action(id, false)
	}
}

func sameLineIfRoom(width float32) {
	imgui.SameLine()
	if imgui.ContentRegionAvail().X < width {
		imgui.NewLine()
	}
}

// restOfRow is the width of a control that takes all that is left.
const restOfRow = -1

// sameLineAt puts the next control at a distance from the left edge.
func (u *ui) sameLineAt(x float32) { imgui.SameLineV(x*u.scale, -1) }

// sameLineAfter puts the next control beside the last, with a gap between.
func (u *ui) sameLineAfter(gap float32) { imgui.SameLineV(0, gap*u.scale) }

// labelWidth is that of the left column.
const labelWidth = 98

// field writes a label in the left column, and gives the next control the rest of the row.
// It returns that control's hidden label.
func (u *ui) field(label string) string {
	imgui.AlignTextToFramePadding()
	coloredText(dimText, label)
	u.sameLineAt(labelWidth)
	imgui.SetNextItemWidth(restOfRow)
	return "##" + label
}

func (u *ui) checkbox(label string, on *bool) (changed bool) {
	changed = imgui.Checkbox(label, on)
	u.remember(label)
	return changed
}

// choose is a drop-down list. It reports whether a choice was picked, even if that is the one that it had.
func choose[T ~string](u *ui, id string, value *T, choices []T) (picked bool) {
	if !imgui.BeginComboV(id, string(*value), imgui.ComboFlagsHeightLarge) {
		u.remember(id)
		return false
	}
	defer imgui.EndCombo()
	present := *value
	for _, choice := range choices {
		if imgui.SelectableBoolV(string(choice), choice == present, 0, imgui.Vec2{}) {
			*value = choice
			picked = true
		}
		u.remember(string(choice))
	}
	return picked
}

// submitsOnEnter is for a text field that is acted on as a whole.
const submitsOnEnter = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsAutoSelectAll

// text is a field that shows a hint while it is empty. It reports a change, or with submitsOnEnter, that key.
func (u *ui) text(id, hint string, value *string, flags imgui.InputTextFlags) bool {
	reported := imgui.InputTextWithHint(id, hint, value, flags, nil)
	u.remember(id)
	return reported
}

// number is a field for a whole number. It changes the value as soon as what is typed is one.
func (u *ui) number(id string, value *int64) (changed bool) {
	text := strconv.FormatInt(*value, 10)
	if !u.text(id, "", &text, imgui.InputTextFlagsAutoSelectAll) {
		return false
	}
	typed, ok := parseWhole(text)
	if ok {
		*value = typed
	}
	return ok
}

// parseWhole reads what [number.ParseCount] does, after any sign, within the range of the coordinates.
func parseWhole(text string) (value int64, ok bool) {
	const limit = 1 << 60
	digits, isNegative := strings.CutPrefix(strings.TrimSpace(text), "-")
	value, err := number.ParseCount(strings.TrimPrefix(digits, "+"))
	if isNegative {
		value = -value
	}
	return value, err == nil && value >= -limit && value < limit
}

// numbers is a row of fields that share the width.
func (u *ui) numbers(label, tip string, values []int64) (changed bool) {
	const gap = 3
	u.field(label)
	width := (imgui.ContentRegionAvail().X+gap*u.scale)/float32(len(values)) - gap*u.scale
	for i := range values {
		if i > 0 {
			u.sameLineAfter(gap)
		}
		imgui.SetNextItemWidth(width)
		changed = u.number("##"+label+strconv.Itoa(i), &values[i]) || changed
		u.tooltip(tip + " This one is for " + axisName(i) + ".")
	}
	return changed
}

// slider covers any range of whole numbers, coarsely if it is vast.
// It is a bar that fills up, since a handle would cover its text.
func (u *ui) slider(id string, value *int64, low, high int64, shown string) (moved bool) {
	const mostSteps = 1 << 20
	step := (high-low)/mostSteps + 1
	position, last := int32((min(max(*value, low), high)-low)/step), int32((high-low)/step)
	drawBar(u, float32(position)/float32(max(last, 1)))
	unseen := []imgui.Col{
		imgui.ColFrameBg, imgui.ColFrameBgHovered, imgui.ColFrameBgActive,
		imgui.ColSliderGrab, imgui.ColSliderGrabActive,
	}
	for _, part := range unseen {
		imgui.PushStyleColorVec4(part, imgui.Vec4{})
	}
	moved = imgui.SliderIntV(id, &position, 0, last, strings.ReplaceAll(shown, "%", "%%"), imgui.SliderFlagsNoInput)
	imgui.PopStyleColorV(int32(len(unseen)))
	u.remember(id)
	if moved {
		*value = low + int64(position)*step
	}
	return moved
}

// A dial is a labeled slider for a real number. format is how its value is shown.
type dial struct {
	label       string
	value       *float64
	low, high   float64
	format, tip string
}

// dial moves in hundredths.
func (u *ui) dial(d dial) (moved bool) {
	const steps = 100
	position := int64(math.Round(*d.value * steps))
	shown := fmt.Sprintf(d.format, *d.value)
	moved = u.slider(u.field(d.label), &position, int64(d.low*steps), int64(d.high*steps), shown)
	u.tooltip(d.tip)
	if moved {
		*d.value = float64(position) / steps
	}
	return moved
}

func (u *ui) dials(dials ...dial) (moved bool) {
	for _, d := range dials {
		moved = u.dial(d) || moved
	}
	return moved
}

// drawBar fills a share of the place of the next control.
func drawBar(u *ui, share float32) {
	const leastFill = 6
	list, rounding := imgui.WindowDrawList(), 4*u.scale
	corner, size := imgui.CursorScreenPos(), imgui.Vec2{X: imgui.CalcItemWidth(), Y: imgui.FrameHeight()}
	list.AddRectFilledV(corner, corner.Add(size), imgui.ColorU32Vec4(raised), rounding, 0)
	size.X = max(size.X*share, leastFill*u.scale)
	list.AddRectFilledV(corner, corner.Add(size), imgui.ColorU32Vec4(barColor), rounding, 0)
}

// stepper is a small number with buttons either side.
func (u *ui) stepper(label string, value *int, low, high int) (changed bool) {
	id := u.field(label)
	typed := int32(*value)
	imgui.InputIntV(id, &typed, 1, 1, 0)
	u.remember(id)
	if int(typed) == *value || int(typed) < low || int(typed) > high {
		return false
	}
	*value = int(typed)
	return true
}
