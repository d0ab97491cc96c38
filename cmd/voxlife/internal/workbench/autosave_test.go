package workbench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
)

func (u *user) autosaves() []string {
	return must(filepath.Glob(filepath.Join(u.stateDir, "autosave-*.voxlife")))
}

func userWithState(t *testing.T, dir string) *user {
	return newUser(t, "", emptyPlane, withStateIn(dir))
}

func (u *user) isWarned() bool {
	messages := u.Messages()
	return len(messages) > 0 && messages[0].IsError && strings.Contains(messages[0].Text, "The autosave failed")
}

// userWhoseAutosaveFails has drawn the cell 1,1, and has a file where the folder for autosaves should be.
func userWhoseAutosaveFails(t *testing.T) (u *user, mend func()) {
	t.Chdir(t.TempDir())
	must(0, os.WriteFile("state", nil, 0o600))
	u = userWithState(t, "state")
	u.drawCell(1, 1)
	u.waitFor("the warning", u.isWarned)
	return u, func() { must(0, os.Remove("state")) }
}

func TestAFailedAutosaveIsTriedAgainEvenForTheWorldThatIsNotOnShow(t *testing.T) {
	u, mend := userWhoseAutosaveFails(t)
	u.keys("Tab")
	if u.NextDeadline() < 0 {
		t.Error("the window would sleep for ever")
	}
	mend()
	u.Send(AutosaveSoon())
	u.waitFor("the warning to go", func() bool { return !u.isWarned() })
	newUser(t, u.autosaves()[0], noFlags).expect("1,1")
}

func TestAFailedAutosaveIsTriedAgainOnClosing(t *testing.T) {
	u, mend := userWhoseAutosaveFails(t)
	mend()
	if err := u.Close().AutosaveError; err != nil {
		t.Error(err)
	}
	next := userWithState(t, "state")
	next.keys("Enter")
	next.expect("1,1")
}

func TestEditsThatCannotBeAutosavedOnClosingGoToTheWorkingFolder(t *testing.T) {
	u, _ := userWhoseAutosaveFails(t)
	if err := u.Close().AutosaveError; !strings.Contains(fmt.Sprint(err), "saved as world-1.voxlife") {
		t.Fatalf("the error is %v", err)
	}
	newUser(t, "world-1.voxlife", noFlags).expect("1,1")
}

func TestSavingEndsTheWarning(t *testing.T) {
	u, _ := userWhoseAutosaveFails(t)
	u.saveAs("mine.voxlife")
	u.Sync()
	if u.isWarned() {
		t.Error("the warning outlasts the edits")
	}
}

func TestClosingWithoutAskingAutosavesTheLastEdit(t *testing.T) {
	u := userWithState(t, t.TempDir())
	u.drawCell(1, 1)
	u.point(2.5, 2.5, 0.5) // too soon for another autosave, and the button is still down
	u.Press(tools.UseTool)
	u.Close()
	newUser(t, u.autosaves()[0], noFlags).expect("1,1 2,2")
}

func TestAnOpenWindowsAutosaveIsNotOfferedAndDiscardedEditsLeaveNone(t *testing.T) {
	for name, discard := range map[string]Command{"by opening": openPreset("conway"), "by quitting": Quit()} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			u := userWithState(t, dir)
			u.drawCell(1, 1)
			if other := userWithState(t, dir); len(u.autosaves()) != 1 || other.Dialog() != NoDialog {
				t.Fatalf("the autosaves are %v, and the question is %v", u.autosaves(), other.State().Question)
			}
			u.Send(discard)
			u.Sync()
			u.rush("2")
			u.Close()
			if left := u.autosaves(); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
		})
	}
}

func TestARecoveredWorldOpensStopped(t *testing.T) {
	dir := t.TempDir()
	crashed := userWithState(t, dir)
	crashed.drawCell(0, 0)
	crashed.Close()
	u := userWithState(t, dir)
	u.Send(Act(u.doc().ID, "run.toggle"))
	u.keys("Enter")
	if doc := u.doc(); doc.Running || doc.Population.Int64() != 1 || !doc.Edited || doc.Path+doc.File != "" {
		t.Errorf("running is %v, the population %v, and the title %q", doc.Running, doc.Population, u.Title())
	}
}

func TestRecoveringASecondWorldDoesNotDestroyTheFirst(t *testing.T) {
	dir := t.TempDir()
	crashed := []*user{userWithState(t, dir), userWithState(t, dir)}
	for i, u := range crashed {
		u.drawCell(float64(i), 0)
		u.Close()
	}
	u := userWithState(t, dir)
	u.keys("Enter Enter")
	if question := u.State().Question; !strings.Contains(question.Text, "edits that are not saved") {
		t.Fatalf("the question is %v", question)
	}
	u.keys("Esc")
	u.Close()
	if left := u.autosaves(); len(left) != 2 {
		t.Errorf("it left %v", left)
	}
}

func TestADamagedAutosaveDoesNotHideAnOlderOne(t *testing.T) {
	dir := t.TempDir()
	crashed := userWithState(t, dir)
	crashed.drawCell(1, 1)
	crashed.Close()
	good := crashed.autosaves()[0]
	dayBefore := must(os.Stat(good)).ModTime().AddDate(0, 0, -1)
	must(0, os.Chtimes(good, dayBefore, dayBefore))
	must(0, os.WriteFile(filepath.Join(dir, "autosave-1-0.voxlife"), []byte("damaged"), 0o600))

	u := userWithState(t, dir)
	u.keys("Enter")
	if !u.notice().IsError {
		t.Errorf("the notice is %q", u.notice().Text)
	}
	u.keys("Enter")
	u.expect("1,1")
}
