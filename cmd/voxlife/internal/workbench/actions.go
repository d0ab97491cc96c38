package workbench

import (
	"slices"
	"strings"
)

// An Action is something that a key does. The help lists the same table that binds them.
type Action struct {
	// Keys are alternatives, such as "Ctrl+Y" and "Ctrl+Shift+Z", with spaces between.
	Keys  string
	Label string
	// Repeats says that holding the key does it again.
	Repeats bool
	Do      func(*Workbench)
}

// An ActionGroup is actions under one heading.
type ActionGroup struct {
	Name    string
	Actions []Action
}

func toggle(field func(*Workbench) *bool) func(*Workbench) {
	return func(b *Workbench) { *field(b) = !*field(b) }
}

func with[T Tool | int | int64 | float64](do func(*Workbench, T), argument T) func(*Workbench) {
	return func(b *Workbench) { do(b, argument) }
}

// Actions returns every action.
func Actions() []ActionGroup {
	type w = *Workbench
	return []ActionGroup{
		{"Run", []Action{
			{"Space", "Start or stop", false, w.StartStop},
			{"N .", "Step", true, w.Step},
			{",", "Step back", true, w.StepBack},
			{"R", "Reset", false, w.Reset},
			{"S", "New soup", false, w.NewSoup},
			{"= +", "Faster", true, with(w.changeSpeed, 1)},
			{"-", "Slower", true, with(w.changeSpeed, -1)},
			{"Tab", "Switch between 2D and 3D", false, w.SwitchWorld},
			{"L", "Lift into 3D", false, w.Lift},
			{"I", "Identify", false, w.Identify},
			{"C", "Census", false, w.TakeCensus},
		}},
		{"File", []Action{
			{"Ctrl+O", "Open...", false, w.BrowseToOpen},
			{"Ctrl+S", "Save", false, w.Save},
			{"Ctrl+Shift+S", "Save as...", false, w.SaveAs},
			{"Ctrl+T", "Save as TOML...", false, w.SaveTOML},
			{"P F12", "Screenshot", false, func(b w) { b.WantsPicture = true }},
			{"F9", "Record", false, w.ToggleRecording},
			{"U", "Hide or show the panels", false, toggle(func(b w) *bool { return &b.ShowUI })},
			{"F1 ?", "Help", false, toggle(func(b w) *bool { return &b.ShowHelp })},
			{"Ctrl+Q", "Quit", false, w.RequestQuit},
		}},
		{"Edit", []Action{
			{"M", "Move", false, with(w.SetTool, Move)},
			{"D", "Draw", false, with(w.SetTool, Draw)},
			{"E", "Erase", false, with(w.SetTool, Erase)},
			{"B", "Select", false, with(w.SetTool, Select)},
			{"W", "Why?", false, with(w.SetTool, Why)},
			{"Ctrl+Z", "Undo", true, w.Undo},
			{"Ctrl+Y Ctrl+Shift+Z", "Redo", true, w.Redo},
			{"Ctrl+X", "Cut", false, w.Cut},
			{"Ctrl+C", "Copy", false, w.Copy},
			{"Ctrl+V", "Paste", false, w.Paste},
			{"Ctrl+A", "Select all", false, w.SelectAll},
			{"Delete Backspace", "Clear", false, w.Clear},
			{"Ctrl+N", "Clear all", false, w.ClearAll},
			{"G", "Random fill", false, w.Fill},
			{"T", "Turn", false, w.Turn},
			{"Shift+T", "Tilt", false, w.Tilt},
			{"H", "Flip across", false, with(w.Flip, 0)},
			{"J", "Flip down", false, with(w.Flip, 1)},
			{"Esc", "Cancel or deselect", false, w.Cancel},
		}},
		{"View", []Action{
			{"F Home", "Fit", false, w.Fit},
			{"Left", "Orbit or pan left", true, func(b w) { b.Nudge(-1, 0) }},
			{"Right", "Orbit or pan right", true, func(b w) { b.Nudge(1, 0) }},
			{"Up", "Orbit or pan up", true, func(b w) { b.Nudge(0, -1) }},
			{"Down", "Orbit or pan down", true, func(b w) { b.Nudge(0, 1) }},
			{"PageUp", "Zoom in", true, with(w.Scroll, 2.0)},
			{"PageDown", "Zoom out", true, with(w.Scroll, -2.0)},
			{"1", "Look along x", false, with(w.Snap, 0)},
			{"2", "Look along y", false, with(w.Snap, 1)},
			{"3", "Look along z", false, with(w.Snap, 2)},
			{"O", "Orthographic", false, toggle(func(b w) *bool { return &b.View.Orthographic })},
			{"A", "Spin", false, toggle(func(b w) *bool { return &b.View.Spin })},
			{"K", "Follow", false, w.ToggleFollowing},
			{"X", "Slice across x", false, with(w.ToggleCut, 0)},
			{"Y", "Slice across y", false, with(w.ToggleCut, 1)},
			{"Z", "Slice across z", false, with(w.ToggleCut, 2)},
			{"[", "Move the slice back", true, with(w.MoveSlice, -1)},
			{"]", "Move the slice on", true, with(w.MoveSlice, 1)},
			{"V", "Next layout", false, w.nextLayout},
		}},
	}
}

// Gestures lists what the pointer does, for the help.
func Gestures() [][2]string {
	return [][2]string{
		{"Drag", "Use the tool"}, {"Alt+drag, middle drag", "Orbit"}, {"Shift+drag, right drag", "Pan"}, {"Wheel", "Zoom"},
	}
}

// ActionNamed returns the action with this label. It panics if there is none.
func ActionNamed(label string) Action {
	for _, group := range Actions() {
		if i := slices.IndexFunc(group.Actions, func(a Action) bool { return a.Label == label }); i >= 0 {
			return group.Actions[i]
		}
	}
	panic("workbench: no action is called " + label)
}

// IsBound reports whether a key, such as "Ctrl+Z", belongs to an action.
func IsBound(key string) bool {
	for _, group := range Actions() {
		for _, action := range group.Actions {
			if slices.Contains(strings.Fields(action.Keys), key) {
				return true
			}
		}
	}
	return false
}

// Key does what a key, such as "Ctrl+Z", is bound to. While a question is open, Enter or a digit answers it.
func (b *Workbench) Key(key string, repeat bool) {
	switch {
	case key == "Esc":
	case b.Question != nil:
		if choice := slices.Index([]string{"Enter", "1", "2"}, key); choice >= 0 && !repeat {
			b.Answer(max(choice-1, 0))
		}
		return
	case b.Browser != nil:
		return
	}
	for _, group := range Actions() {
		for _, action := range group.Actions {
			if slices.Contains(strings.Fields(action.Keys), key) && (action.Repeats || !repeat) {
				action.Do(b)
			}
		}
	}
}
