package workbench

import (
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/render3d/view"
)

// An ActionID names an action for good. Its label and its keys may change.
type ActionID string

// cancelID is the one action that works while a dialog waits for an answer.
const cancelID ActionID = "edit.cancel"

// An Action is something that a key, a menu item or a button does.
type Action struct {
	ID    ActionID
	Label string
	// Keys are alternatives, such as "Ctrl+Y" and "Ctrl+Shift+Z".
	Keys []string
	// Repeats says that holding the key does it again.
	Repeats bool

	do func(subject)
}

// An ActionGroup is actions under one heading.
type ActionGroup struct {
	Name    string
	Actions []Action
}

// once makes an action. Its keys have spaces between.
func once(id ActionID, label, keys string, do func(subject)) Action {
	return Action{ID: id, Label: label, Keys: strings.Fields(keys), do: do}
}

// repeating is [once] for an action that holding the key does again.
func repeating(id ActionID, label, keys string, do func(subject)) Action {
	action := once(id, label, keys, do)
	action.Repeats = true
	return action
}

// actionGroups is the one table that binds the keys and fills the help.
var actionGroups = []ActionGroup{
	{"Run", []Action{
		once("run.toggle", "Start or stop", "Space", startOrStop),
		repeating("run.step", "Step", "N .", send(document.Step{Generations: 1})),
		repeating("run.back", "Step back", ",", send(document.StepBack{})),
		once("run.reset", "Reset", "R Ctrl+R", send(document.Reset{})), // the second is Golly's
		once("run.soup", "New soup", "S", newSoup),
		repeating("run.faster", "Faster", "= +", changeSpeed(1)),
		repeating("run.slower", "Slower", "-", changeSpeed(-1)),
		once("world.next", "Switch between 2D and 3D", "Tab", nextWorld),
		once("world.lift", "Lift into 3D", "L", lift),
		once("world.identify", "Identify", "I", identify),
		once("world.census", "Census", "C", send(document.TakeCensus{})),
	}},
	{"Explore", []Action{
		once("explore.surprise", "Surprise me", "Ctrl+Shift+R", surprise),
		once("explore.mutate", "Mutate", "Ctrl+M", toggleMutants),
		once("explore.back", "Back", "Ctrl+Left", walk(-1)),
		once("explore.forward", "Forward", "Ctrl+Right", walk(1)),
		once("explore.keep", "Keep", "Ctrl+D", toggleStar),
		once("compare.edges", "Compare a torus with walls", "Ctrl+K", compareEdges),
		once("compare.rules", "Compare two rules", "Ctrl+Shift+K", compareRules),
		once("compare.end", "Back to one world", "Ctrl+W", showOneWorld),
	}},
	{"File", []Action{
		once("file.open", "Open...", "Ctrl+O", browseToOpen),
		once("file.save", "Save", "Ctrl+S", save),
		once("file.save-as", "Save as...", "Ctrl+Shift+S", saveAs("Save as", files.SavedSuffix)),
		once("file.save-toml", "Save as TOML...", "Ctrl+T", saveAs("Save as TOML", files.ConfigSuffix)),
		once("file.screenshot", "Screenshot", "P F12", screenshot),
		once("file.record", "Record...", "F9", toggleRecording),
		once("file.about", "About this world...", "Ctrl+I", toggleSheet(AboutDialog)),
		once("window.panels", "Hide or show the panels", "U", togglePanels),
		once("window.help", "Help", "F1 ?", toggleSheet(HelpDialog)),
		once("window.quit", "Quit", "Ctrl+Q", quit),
	}},
	{"Edit", []Action{
		once("tool.move", "Camera", "M", setTool(tools.Move)),
		once("tool.draw", "Draw", "D", setTool(tools.Draw)),
		once("tool.erase", "Erase", "E", setTool(tools.Erase)),
		once("tool.select", "Select", "B", setTool(tools.Select)),
		once("tool.why", "Why?", "W", setTool(tools.Why)),
		repeating("edit.undo", "Undo", "Ctrl+Z", send(document.Undo{})),
		repeating("edit.redo", "Redo", "Ctrl+Y Ctrl+Shift+Z", send(document.Redo{})),
		once("edit.cut", "Cut", "Ctrl+X", cutSelection),
		once("edit.copy", "Copy", "Ctrl+C", copySelection),
		once("edit.paste", "Paste", "Ctrl+V", paste),
		once("edit.select-all", "Select all", "Ctrl+A", selectAll),
		once("edit.clear", "Clear", "Delete Backspace", clearSelection),
		once("edit.clear-all", "Clear all", "Ctrl+N", send(document.ClearAll{})),
		once("edit.fill", "Random fill", "G", fillSelection),
		once("edit.turn", "Turn right", "T", turn(tools.Clockwise)),
		once("edit.tilt", "Turn forward", "Shift+T", turn(tools.Tilt)),
		once("edit.flip-across", "Flip across", "H", turn(tools.FlipAcross)),
		once("edit.flip-down", "Flip down", "J", turn(tools.FlipDown)),
		repeating("edit.left", "Nudge left", "Shift+Left", nudgeSelection(-1, 0)),
		repeating("edit.right", "Nudge right", "Shift+Right", nudgeSelection(1, 0)),
		repeating("edit.up", "Nudge up", "Shift+Up", nudgeSelection(0, -1)),
		repeating("edit.down", "Nudge down", "Shift+Down", nudgeSelection(0, 1)),
		once(cancelID, "Cancel or deselect", "Esc", cancel),
	}},
	{"View", []Action{
		once("view.fit", "Fit", "F Home", fit),
		repeating("view.left", "Orbit or pan left", "Left", nudge(-1, 0)),
		repeating("view.right", "Orbit or pan right", "Right", nudge(1, 0)),
		repeating("view.up", "Orbit or pan up", "Up", nudge(0, -1)),
		repeating("view.down", "Orbit or pan down", "Down", nudge(0, 1)),
		repeating("view.zoom-in", "Zoom in", "PageUp", zoom(2)),
		repeating("view.zoom-out", "Zoom out", "PageDown", zoom(-2)),
		once("view.along-x", "Look along x", "1", lookAlong(0)),
		once("view.along-y", "Look along y", "2", lookAlong(1)),
		once("view.along-z", "Look along z", "3", lookAlong(2)),
		once("view.orthographic", "Orthographic", "O", adjust(func(l *view.Lens) { l.Orthographic = !l.Orthographic })),
		once("view.spin", "Spin", "A", adjust(func(l *view.Lens) { l.Spin = !l.Spin })),
		once("view.follow", "Follow", "K", toggleFollowing),
		once("view.fly", "Fly", "Shift+F", toggleFlight),
		once("view.photo", "Photo", "Shift+P", togglePhoto),
		once("view.cutaway", "Cutaway", "Q", toggleCutaway),
		once("view.cut-x", "Slice across x", "X", toggleCut(0)),
		once("view.cut-y", "Slice across y", "Y", toggleCut(1)),
		once("view.cut-z", "Slice across z", "Z", toggleCut(2)),
		repeating("view.slice-back", "Move the slice back", "[", moveSlice(-1)),
		repeating("view.slice-on", "Move the slice on", "]", moveSlice(1)),
		once("view.layout", "Next layout", "V", nextLayout),
		once("view.split", "Split view", "Shift+V", toggleSplit),
	}},
}

// Actions returns every action.
func Actions() []ActionGroup {
	groups := slices.Clone(actionGroups)
	for i := range groups {
		groups[i].Actions = slices.Clone(groups[i].Actions)
	}
	return groups
}

func findAction(matches func(Action) bool) (Action, bool) {
	for _, group := range actionGroups {
		if i := slices.IndexFunc(group.Actions, matches); i >= 0 {
			return group.Actions[i], true
		}
	}
	return Action{}, false
}

// ActionOf returns the action with an identifier. It panics if there is none.
func ActionOf(id ActionID) Action {
	action, found := findAction(func(a Action) bool { return a.ID == id })
	if !found {
		panic("workbench: there is no action " + id)
	}
	return action
}

func actionOfKey(key string) (Action, bool) {
	return findAction(func(a Action) bool { return slices.Contains(a.Keys, key) })
}

// IsBound reports whether a key, such as "Ctrl+Z", belongs to an action.
func IsBound(key string) bool {
	_, isBound := actionOfKey(key)
	return isBound
}
