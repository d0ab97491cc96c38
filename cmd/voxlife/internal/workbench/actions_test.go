package workbench

import (
	"slices"
	"strings"
	"testing"
)

func TestNoKeyHasTwoMeanings(t *testing.T) {
	bound := map[string]ActionID{}
	for _, group := range Actions() {
		for _, action := range group.Actions {
			for _, key := range action.Keys {
				if bound[key] != "" {
					t.Errorf("%s is both %s and %s", key, bound[key], action.ID)
				}
				bound[key] = action.ID
			}
		}
	}
}

// Identifiers may be added, but none of these may go.
const stableIDs = `
	run.toggle run.step run.back run.reset run.soup run.faster run.slower
	world.next world.lift world.identify world.census
	file.open file.save file.save-as file.save-toml file.screenshot file.record window.panels window.help window.quit
	tool.move tool.draw tool.erase tool.select tool.why
	edit.undo edit.redo edit.cut edit.copy edit.paste edit.select-all edit.clear edit.clear-all edit.fill
	edit.turn edit.tilt edit.flip-across edit.flip-down edit.cancel
	view.fit view.left view.right view.up view.down view.zoom-in view.zoom-out view.along-x view.along-y view.along-z
	view.orthographic view.spin view.follow view.cut-x view.cut-y view.cut-z view.slice-back view.slice-on view.layout`

func TestIdentifiersAreUniqueAndStay(t *testing.T) {
	var ids []ActionID
	for _, group := range Actions() {
		for _, action := range group.Actions {
			if slices.Contains(ids, action.ID) {
				t.Errorf("there are two of %s", action.ID)
			}
			ids = append(ids, action.ID)
		}
	}
	for id := range strings.FieldsSeq(stableIDs) {
		if !slices.Contains(ids, ActionID(id)) {
			t.Errorf("%s has gone", id)
		}
	}
}

func TestAnOpenDialogTakesOnlyItsOwnKeys(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	u.keys("Ctrl+O N Enter")
	if u.Dialog() != FileDialog || u.doc().Generation != 0 {
		t.Fatalf("the dialog is %v, at generation %d", u.Dialog(), u.doc().Generation)
	}
	u.keys("Esc F1 N Esc")
	if u.Dialog() != NoDialog || u.doc().Generation != 1 {
		t.Fatalf("the dialog is %v, at generation %d", u.Dialog(), u.doc().Generation)
	}
}

func TestOnlySomeKeysRepeat(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	u.Key("N", true)
	u.Key("Ctrl+N", true)
	u.Sync()
	if u.doc().Generation != 1 || u.doc().Population.Int64() != 5 {
		t.Errorf("generation %d has %v cells", u.doc().Generation, u.doc().Population)
	}
}
