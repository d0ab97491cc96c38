package workbench

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world/space"
)

var lifeSoup = soupOf("B3/S23", "32x32", 0.4)

// clickIn clicks the middle of the n-th picture.
func (u *user) clickIn(n int) {
	area := u.Pictures()[n].Area
	u.PointerMoved(float64(area.Min.X+area.Max.X)/2, float64(area.Min.Y+area.Max.Y)/2, true)
	u.click()
	u.Sync()
}

func (u *user) expectRule(want string) {
	u.Helper()
	u.Sync()
	if got := u.doc().RuleName(); got != want {
		u.Fatalf("the rule is %s, want %s; messages: %v", got, want, u.Messages())
	}
}

func TestBackAndForwardWalkTheRulesThatWereTried(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	u.tell(document.SetRuleText{Text: "B36/S23"})
	u.Sync()
	u.keys("Ctrl+Shift+R")
	found := u.doc().RuleName()
	if !u.doc().Running || !u.doc().IsFlat() || found == "B36/S23" || u.doc().Edited {
		t.Fatalf("the surprise is %q, and running is %v", u.Title(), u.doc().Running)
	}
	u.rush("Ctrl+Left Ctrl+Left Ctrl+Left")
	u.expectRule("B3/S23")
	if state := u.State().Exploration; state.CanGoBack || !state.CanGoForward || u.doc().Population.Int64() != 5 {
		t.Errorf("back at the glider, it has %v cells and %+v", u.doc().Population, state)
	}
	u.keys("Ctrl+Right")
	u.expectRule("B36/S23")
	u.keys("Ctrl+Right")
	u.expectRule(found)
}

func TestASurpriseAsksAboutADrawingButNotAboutARuleOrASoup(t *testing.T) {
	u := newUser(t, "", emptyPlane)
	u.tell(document.SetRuleText{Text: "B36/S23"})
	u.keys("S R")
	if u.doc().Edited {
		t.Error("trying a rule and a soup counts as an edit")
	}
	u.drawCell(0, 0)
	u.keys("Ctrl+Shift+R")
	if u.Dialog() != QuestionDialog {
		t.Error("the drawing was lost without a question")
	}
}

func TestAClickAdoptsAMutantAndBreedsFromIt(t *testing.T) {
	u := newUser(t, "", lifeSoup)
	u.keys("Ctrl+M")
	pictures, first := u.Pictures(), u.explorer.mutants.Documents()[0]
	if len(pictures) != 9 || !pictures[4].Focused {
		t.Fatalf("there are %d pictures; messages: %v", len(pictures), u.Messages())
	}
	u.waitFor("a mutant to run", func() bool { return first.State().Generation > 0 })
	u.clickIn(0)
	u.expectRule(first.State().RuleName())
	pictures = u.Pictures()
	if len(pictures) != 9 || !pictures[4].Focused || !first.IsClosed() {
		t.Fatalf("after the click there are %d pictures", len(pictures))
	}
	u.keys("Ctrl+Left")
	u.expectRule("B3/S23")
	u.keys("Esc")
	if len(u.Pictures()) != 1 || len(u.documents.list) != 1 {
		t.Errorf("after Esc there are %d pictures of %d documents", len(u.Pictures()), len(u.documents.list))
	}
}

func TestMutantsOfAnEmptyWorldGetASoupAndFollowTheFocus(t *testing.T) {
	u := newUser(t, "", emptyPlane)
	u.keys("Ctrl+M")
	if origin := u.explorer.mutants.Documents()[0].State().Origin; origin.Cells.Bounds().Empty() {
		t.Error("a mutant starts empty")
	}
	u.keys("Tab")
	if u.explorer.mutants.Documents()[0].State().IsFlat() {
		t.Error("the volume's mutants are flat")
	}
	u.keys("D")
	if len(u.Pictures()) != 1 {
		t.Errorf("there are %d pictures to draw in", len(u.Pictures()))
	}
}

func TestAStarKeepsARuleForTheNextWindowUntilItIsTakenAway(t *testing.T) {
	dir := t.TempDir()
	u := newUser(t, "conway", noFlags, withStateIn(dir))
	u.tell(document.SetRuleText{Text: "B36/S23"})
	u.keys("N Ctrl+D")
	path := u.State().Exploration.KeptPath

	u = newUser(t, "cube", noFlags, withStateIn(dir))
	kept := u.State().Exploration.Kept
	if len(kept) != 1 || kept[0].Source != path || !strings.HasSuffix(kept[0].Name, "(B36/S23)") {
		t.Fatalf("it was kept as %q, and the gallery has %+v", path, kept)
	}
	u.Send(OpenExhibit(kept[0]))
	u.expectRule("B36/S23")
	u.keys("Ctrl+D Esc")
	must(os.Stat(path))
	u.keys("Ctrl+D Enter")
	if _, err := os.Stat(path); err == nil || len(u.State().Exploration.Kept) > 0 {
		t.Error("the file outlasts its star")
	}
}

// goTo takes a pair to a generation, and returns the cells of each side.
func (u *user) goTo(generation int64) (left, right string) {
	u.Helper()
	u.tell(document.GoTo{Generation: generation})
	viewports := u.grid.Viewports()
	a, b := viewports[0].Document(), viewports[1].Document()
	u.waitFor("both worlds", func() bool {
		u.Sync()
		return a.State().Generation == generation && b.State().Generation == generation
	})
	return documenttest.Cells(u, a), documenttest.Cells(u, b)
}

// cellsAt runs a world alone.
func cellsAt(t *testing.T, flags configs.Overrides, generation int64) string {
	alone := newUser(t, "", flags)
	alone.tell(document.GoTo{Generation: generation})
	return alone.cells()
}

func TestATorusBesideWallsRunsEachAsItWouldAlone(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	u.keys("N N Ctrl+K")
	for _, generation := range []int64{300, 7} {
		torus, walls := u.goTo(generation)
		for grid, got := range map[string]string{"T64,64": torus, "P64,64": walls} {
			alone := newUser(t, "glider", noFlags)
			alone.tell(document.SetTopology{Topology: must(space.ParseGollyGrid(grid))})
			alone.tell(document.GoTo{Generation: generation})
			alone.expect(got)
		}
	}
	for _, picture := range u.Pictures() {
		if width := 64 * picture.Scene.PixelsPerCell(); width > float64(picture.Area.Dx()) {
			t.Errorf("the edges are out of sight, %.0f pixels apart in %v", width, picture.Area)
		}
	}
	u.clickIn(1)
	u.keys("Left Ctrl+W")
	if got := u.doc().Topology.String(); got != "64x64, dead" || len(u.documents.list) != 1 {
		t.Errorf("it keeps %s, of %d documents", got, len(u.documents.list))
	}
}

func TestTwoRulesShareTheirSeedAndTheirCamera(t *testing.T) {
	u := newUser(t, "", lifeSoup)
	u.keys("Ctrl+Shift+K")
	u.goTo(5)
	u.tell(document.SetRuleText{Text: "B36/S23"})
	u.waitFor("the run to start again", func() bool { return u.doc().Generation == 0 })
	left, right := u.goTo(20)
	if left != cellsAt(t, lifeSoup, 20) || right != cellsAt(t, soupOf("B36/S23", "32x32", 0.4), 20) {
		t.Error("a world differs from its run alone")
	}
	u.keys("S Left")
	if newLeft, newRight := u.goTo(0); newLeft != newRight || newLeft == cellsAt(t, lifeSoup, 0) {
		t.Error("the new soup is not in both worlds")
	}
	if pictures := u.Pictures(); pictures[0].Scene.Camera != pictures[1].Scene.Camera {
		t.Errorf("the cameras are %+v and %+v", pictures[0].Scene.Camera, pictures[1].Scene.Camera)
	}
}

func TestAPairKeepsAViewThatChangedBeforeItsFirstPicture(t *testing.T) {
	u := newUser(t, "", lifeSoup)
	u.rush("Ctrl+K")
	u.tell(document.SetSpeed{Speed: 250})
	u.waitFor("the pair", func() bool { return u.explorer.pair != nil })
	leader, follower := u.explorer.pair.Documents()
	u.waitFor("the twin's camera", func() bool { return follower.State().View.Span > 0 })
	u.Update()
	if a, b := leader.State().View.Speed, follower.State().View.Speed; a != 250 || b != 250 {
		t.Errorf("the speeds are %v and %v", a, b)
	}
}

func TestARunningPairStaysTogether(t *testing.T) {
	u := newUser(t, "", lifeSoup)
	u.keys("Ctrl+K")
	u.tell(document.SetSpeed{Speed: 0})
	leader, follower := u.explorer.pair.Documents()
	u.waitFor("both worlds to run", func() bool { return follower.State().Generation > 200 })
	u.keys("Space")
	u.waitFor("both to stop together", func() bool { return follower.State().Generation == leader.State().Generation })
}

func TestEndingAComparisonAsksAboutTheOtherWorldsEdits(t *testing.T) {
	u := newUser(t, "", emptyPlane)
	u.keys("Ctrl+Shift+K Space")
	u.drawCell(1, 1)
	u.keys("M")
	u.clickIn(0)
	u.keys("Ctrl+W")
	if u.Dialog() != QuestionDialog {
		t.Fatal("the drawing was lost without a question")
	}
	u.keys("Esc")
	if len(u.Pictures()) != 2 {
		t.Fatal("Cancel ended the comparison")
	}
	u.keys("Ctrl+W 2")
	if len(u.documents.list) != 1 {
		t.Errorf("there are %d documents", len(u.documents.list))
	}
}

func TestADrawingFromBeforeAComparisonStaysUnsavedInWhicheverWorldIsKept(t *testing.T) {
	u := newUser(t, "", emptyPlane)
	u.drawCell(1, 1)
	u.keys("Ctrl+Shift+K Ctrl+W")
	if u.Dialog() != NoDialog || !u.doc().Edited || len(u.documents.list) != 1 {
		t.Errorf("the dialog is %v, and the title %q", u.Dialog(), u.Title())
	}
}

func TestAPresetLendsItsRuleToAPairOrElseEndsIt(t *testing.T) {
	u := newUser(t, "", lifeSoup)
	u.keys("Ctrl+Shift+K")
	for _, key := range []string{"highlife", "cube"} {
		presets := explore.Presets()
		preset := presets[slices.IndexFunc(presets, func(e explore.Exhibit) bool { return e.Source == key })]
		u.Send(OpenExhibit(preset))
		u.expectRule(preset.Spelling)
		if u.State().Exploration.Comparing != (key == "highlife") || len(u.documents.list) != 2 {
			t.Errorf("after %s there are %d pictures of %d documents", key, len(u.Pictures()), len(u.documents.list))
		}
	}
}

func TestAConfigThatWasJustSavedIsWatched(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, "glider", noFlags)
	u.saveAs("mine.toml")
	u.Sync()
	text := string(must(os.ReadFile("mine.toml")))
	saveByRename("mine.toml", strings.Replace(text, `birth = "3"`, `birth = "3,6"`, 1))
	u.waitFor("the new rule", func() bool { return u.doc().RuleName() == "B36/S23" })
}

func TestSaveGoesBackToAnRLEThatWasSavedButNotToOneThatWasOnlyOpened(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, "", emptyPlane)
	u.saveAs("mine.rle")
	u.drawCell(1, 1)
	u.keys("Ctrl+S")
	if u.Dialog() != NoDialog || u.Title() != "mine.rle - Voxlife" {
		t.Fatalf("the dialog is %v, and the title %q", u.Dialog(), u.Title())
	}
	u = newUser(t, "mine.rle", noFlags)
	u.expect("1,1")
	u.keys("Ctrl+S")
	if u.Dialog() != FileDialog {
		t.Error("it wrote over a file that may hold more than was read")
	}
}

func TestAWorldThatIsTooSmallOffersToCenterOrToGrow(t *testing.T) {
	for answer, want := range map[string]string{"1": "40x40, wrap", "2": "80x40, wrap"} {
		u := newUser(t, "", configs.Overrides{Rule: "Life"})
		u.tell(document.Draw{Figure: edit.Line(space.Point{}, space.Point{35, 0}), State: 1})
		axis := space.CenteredAxis(40, space.Wrap)
		u.tell(document.SetTopology{Topology: must(space.NewTopology(axis, axis))})
		u.Sync()
		u.keys(answer)
		if doc := u.doc(); doc.Topology.String() != want || doc.Population.Int64() != 36 {
			t.Errorf("answer %s leaves %v cells in %v", answer, doc.Population, doc.Topology)
		}
	}
}

func TestAFutureGenerationShowsItsProgressAndCanBeStopped(t *testing.T) {
	u := newUser(t, "", soupOf("B34/S34", "96x96", 0.4))
	u.tell(document.GoTo{Generation: endless})
	u.waitFor("some progress", func() bool { return u.doc().Generation > 0 && u.isTold("Going to generation 1,152") })
	u.keys("Esc")
	if doc := u.doc(); doc.Goal != 0 || doc.Seeking || u.notice().IsError {
		t.Errorf("the goal is %d, and the messages %v", doc.Goal, u.Messages())
	}
}
