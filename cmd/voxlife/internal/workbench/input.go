package workbench

import (
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
)

// answerKeys gives the index of the choice that a key picks while a question is open.
var answerKeys = map[string]int{"Enter": 0, "1": 0, "2": 1, "3": 2}

// Key does what a key, such as "Ctrl+Z", is bound to, with the document that has the focus at this moment.
// While a dialog waits for an answer, only Esc and the answers count.
func (b *Workbench) Key(key string, repeat bool) {
	dialog := b.Dialog()
	if choice, answers := answerKeys[key]; answers && dialog == QuestionDialog && !repeat {
		b.Send(Answer(choice))
		return
	}
	if key == "Enter" && dialog == RecordDialog {
		b.recorder.Accept()
		return
	}
	action, isBound := actionOfKey(key)
	isBlocked := dialog.NeedsAnswer() && action.ID != cancelID
	if isBound && !isBlocked && (action.Repeats || !repeat) {
		b.Send(Act(b.focused().ID(), action.ID))
	}
}

// PointerMoved says where the pointer is in the window, and whether no panel or dialog is in its way.
func (b *Workbench) PointerMoved(x, y float64, overWorld bool) { b.hand.MoveTo(x, y, overWorld) }

// Press begins a drag, and gives the focus to the document under the pointer. Among mutants it begins to choose one.
func (b *Workbench) Press(grip tools.Grip) {
	under := b.hand.Over()
	switch {
	case under == nil || b.hand.IsDragging():
	case !b.explorer.mutants.IsOn():
		b.documents.focus(under.Document())
		b.hand.Press(grip)
	case grip == tools.UseTool:
		b.hand.PressToChoose(func() { b.explorer.choose(under.Document()) })
	default:
		b.hand.PressToChoose(func() {})
	}
}

// Release ends a drag.
func (b *Workbench) Release() { b.hand.Release() }

// Scroll zooms the viewport under the pointer, by so many notches of the wheel.
func (b *Workbench) Scroll(notches float64) {
	if b.hand.Over() != nil {
		b.hand.Scroll(notches)
	}
}

// A Gesture is how the pointer is used, and a label for what that does.
type Gesture struct{ How, Label string }

// Gestures lists what the pointer does, for the help.
func Gestures() []Gesture {
	return []Gesture{
		{"Drag", "Use the tool"},
		{"Alt+drag, middle drag", "Orbit"},
		{"Shift+drag, right drag", "Pan"},
		{"Drag a slice's rim", "Move the slice"},
		{"Wheel", "Zoom, or fly forward"},
	}
}
