package workbench

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

// These tests strike keys with no waiting between them.

const blinker = "0,0 1,0 2,0"

func TestCutThenTabLeavesTheOtherWorldAlone(t *testing.T) {
	u := newUser(t, "blinker", noFlags)
	u.keys("Tab Ctrl+A")
	cube := u.cells()
	u.rush("Tab Ctrl+A Ctrl+X Tab")
	u.expect(cube)
	u.keys("Tab")
	u.expect("")
}

func TestCutThenSelectAllClearsOnlyWhatItCopied(t *testing.T) {
	u := newUser(t, "blinker", noFlags)
	u.tell(document.Select{Box: space.Box{}})
	u.rush("Ctrl+X Ctrl+A")
	u.expect("1,0 2,0")
	if want := "x = 1, y = 1, rule = B3/S23\no!\n"; u.clipboard.Text != want {
		t.Errorf("the clipboard has %q, want %q", u.clipboard.Text, want)
	}
}

func TestCutWhileRunningClearsTheGenerationThatItCopied(t *testing.T) {
	u := newUser(t, "", soupOf("B34/S34", "32x32", 0.4))
	u.tell(document.SetSpeed{Speed: 0})
	u.tell(document.Select{Box: u.doc().Topology.Box()})
	for range 5 {
		began := u.doc().Generation
		u.rush("Space")
		u.waitFor("the world to run", func() bool { return u.doc().Generation > began })
		u.rush("Ctrl+X")
		u.waitFor("the cut", func() bool { return !u.doc().Changing })
		u.keys("Ctrl+Z") // back to what was cleared
		cut := u.clipboard.Text
		u.keys("Ctrl+C")
		pattern := must(patterns.Decode(strings.NewReader(cut), space.NoLimit))
		if cut != u.clipboard.Text || pattern.Cells.Bounds().Empty() {
			t.Fatalf("it copied\n%s\nand cleared\n%s", cut, u.clipboard.Text)
		}
	}
}

func TestPasteWaitsForTheCutBeforeIt(t *testing.T) {
	u := newUser(t, "blinker", noFlags)
	u.clipboard.Text = "x = 1, y = 1\no!"
	u.rush("Ctrl+A Ctrl+X Ctrl+V")
	u.Sync()
	u.drag(xy{1, 5})
	u.expect("0,5 1,5 2,5")
}

func TestLiftThenTabKeepsTheFlatWorld(t *testing.T) {
	for name, keys := range map[string]string{"first": "L Tab", "again": "Tab Tab L Tab"} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, "blinker", noFlags)
			u.rush(keys)
			u.expect(blinker)
			u.keys("Tab")
			u.expect("-1,0,-1 0,0,-1 1,0,-1 -1,0,0 0,0,0 1,0,0")
		})
	}
}

func TestLiftTakesThePatternAtItsPlaceAmongTheKeys(t *testing.T) {
	u := newUser(t, "blinker", noFlags)
	u.rush("N L Tab Ctrl+N Tab")
	u.expect("0,-1,-1 0,0,-1 0,1,-1 0,-1,0 0,0,0 0,1,0")
}

func TestKeysAfterTheFirstTabAreForTheNewWorld(t *testing.T) {
	u := newUser(t, "blinker", noFlags)
	flat := u.focused()
	u.rush("Tab N N")
	u.Sync()
	if flat.State().Generation != 0 || u.doc().Generation != 2 {
		t.Errorf("the generations are %d in 2D and %d in 3D", flat.State().Generation, u.doc().Generation)
	}
}

func TestACensusKeepsAQueuedSeek(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	u.rush("N N N N N N")
	u.tell(document.GoTo{Generation: 2})
	u.rush("C")
	u.Sync()
	if u.doc().Generation != 2 || u.doc().Census.Generation() != 2 {
		t.Errorf("the world is at %d, and the census at %d", u.doc().Generation, u.doc().Census.Generation())
	}
}

func TestAConfigThatGainsADimensionIsNoLongerTheFlatWorld(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my.toml")
	saveByRename(path, "[world]\nsize = [16, 16]\n[rule]\nnotation = \"B3/S23\"")
	u := newUser(t, path, noFlags)
	u.keys("Tab")
	cube := u.focused()
	u.keys("Tab")
	watched := u.focused()
	saveByRename(path, "[world]\nsize = [16, 16, 16]\n[rule]\nnotation = \"4555\"")
	u.waitFor("the third axis", func() bool { return !u.doc().IsFlat() })

	u.rush("Tab")
	if !u.doc().IsFlat() {
		t.Fatalf("Tab went to a world of %v", u.doc().Topology)
	}
	u.Send(openPreset("blinker"))
	u.expect(blinker)
	for _, want := range []*document.Document{cube, watched} {
		u.rush("Tab")
		if u.focused() != want {
			t.Fatalf("Tab went to %q, and not to %q", u.Title(), want.State().Title())
		}
	}
}

func TestUndoWithNothingToUndoLeavesNothingToSave(t *testing.T) {
	u := newUser(t, "glider", noFlags, withStateIn(t.TempDir()))
	u.rush("Ctrl+Z Ctrl+Y Ctrl+Q")
	u.Sync()
	if u.doc().Edited || !u.ShouldClose() || u.notice().IsError || len(u.autosaves()) > 0 {
		t.Errorf("the title is %q, the notice %q, and the autosaves %v", u.Title(), u.notice().Text, u.autosaves())
	}
}

func TestQuittingAndOpeningAskAboutEditsThatAreStillQueued(t *testing.T) {
	for name, command := range map[string]Command{"quit": Quit(), "open": openPreset("conway")} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, "glider", noFlags)
			u.rush("Ctrl+N Tab")
			u.Send(command)
			u.Sync()
			if u.ShouldClose() || !strings.Contains(u.State().Question.Text, "The 2D world has edits") {
				t.Errorf("the question is %q", u.State().Question.Text)
			}
		})
	}
}

func TestOpeningAsksAboutAStrokeThatIsStillOpen(t *testing.T) {
	u := newUser(t, "", emptyPlane)
	u.rush("D")
	u.Send(openPreset("conway"))
	u.point(1.5, 1.5, 0)
	u.Press(tools.UseTool)
	u.Sync()
	if u.Dialog() != QuestionDialog {
		t.Error("the stroke was lost without a question")
	}
}

func TestASaveHoldsWhatCameBeforeItAndNoMore(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, "blinker", noFlags)
	u.rush("N")
	u.saveAs("early.voxlife")
	u.rush("Ctrl+N")
	u.Sync()
	newUser(t, "early.voxlife", noFlags).expect("1,-1 1,0 1,1")
	if !u.doc().Edited {
		t.Error("the edit after the save counts as saved")
	}
	u.rush("Ctrl+Z Ctrl+S Ctrl+Q")
	u.Sync()
	if !u.ShouldClose() {
		t.Errorf("quitting during a save asks %q", u.State().Question.Text)
	}
}

func TestAnEditDuringTheSaveOnQuittingIsAskedAboutToo(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, "blinker", noFlags)
	u.saveAs("mine.voxlife")
	u.keys("Ctrl+A T Ctrl+Q")
	u.rush("Enter Delete")
	u.Sync()
	if u.ShouldClose() || u.Dialog() != QuestionDialog {
		t.Errorf("quit is %v, and the dialog %v", u.ShouldClose(), u.Dialog())
	}
}

func TestClosingFinishesASaveThatIsQueued(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, "blinker", noFlags)
	u.keys("N")
	u.saveAs("last.voxlife")
	if outcome := u.Close(); outcome.World.Generation() != 1 || outcome.World.Population().Int64() != 3 {
		t.Errorf("the outcome is at generation %d", outcome.World.Generation())
	}
	if saved := must(configs.Load("last.voxlife", noFlags)); saved.Generation != 1 {
		t.Errorf("the file is at generation %d", saved.Generation)
	}
}

// endless is more generations than any machine can make one by one.
const endless = 1 << 60

func TestOneLongStepCanBeStopped(t *testing.T) {
	for _, key := range []string{"Esc", "Space", "Ctrl+Q"} {
		t.Run(key, func(t *testing.T) {
			u := newUser(t, "", soupOf("B34/S34", "96x96", 0.4))
			u.tell(document.Step{Generations: endless})
			u.tell(document.Step{Generations: endless})
			u.waitFor("the step to be announced", func() bool { return u.isTold("Stepping... Esc stops it.") })
			u.keys(key)
			if u.doc().Running || u.doc().Generation >= endless || u.notice().IsError || u.isTold("Stepping") {
				t.Errorf("at generation %d the messages are %v", u.doc().Generation, u.Messages())
			}
		})
	}
}

func TestALongStepHoldsUpNoOtherDocument(t *testing.T) {
	u := newUser(t, "", soupOf("B34/S34", "96x96", 0.4))
	u.tell(document.Step{Generations: endless})
	u.rush("Tab N")
	u.waitFor("the other world's step", func() bool { return u.doc().Generation == 1 })
	if got := documenttest.Cells(t, u.focused()); got == "" || u.Pictures()[0].Scene == nil {
		t.Error("the other world has no picture")
	}
}
