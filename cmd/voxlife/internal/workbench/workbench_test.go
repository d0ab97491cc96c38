package workbench

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

func TestEveryEditCanBeUndoneAndRedone(t *testing.T) {
	u := newUser(t, "", emptyPlane)
	steps := []struct {
		before string
		drag   []xy
		send   Command
		after  string
		want   string
	}{
		{},
		{before: "D", drag: []xy{{0, 0}, {3, 0}, {3, 1}}, want: "0,0 1,0 2,0 3,0 3,1"},
		{before: "E", drag: []xy{{0, 0}}, want: "1,0 2,0 3,0 3,1"},
		{before: "Ctrl+A H", want: "1,0 2,0 3,0 1,1"},
		{before: "T", want: "1,0 2,0 2,1 2,2"},
		{before: "Esc B", drag: []xy{{2, 1}, {5, 5}}, after: "Ctrl+X", want: "1,0 2,0"},
		{before: "Ctrl+V T", drag: []xy{{-9, 4}}, want: "1,0 2,0 -9,4 -8,4"},
		{
			before: "B", drag: []xy{{15, 9}}, send: Place(u.doc().ID, libraryPattern("blinker")),
			want: "1,0 2,0 -9,4 -8,4 -16,9 -15,9 15,9",
		},
		{
			send:  To(u.doc().ID, document.SetTopology{Topology: must(space.ParseGollyGrid("P8,8"))}),
			after: "2", want: "1,0 2,0",
		},
		{before: "Ctrl+N"},
	}
	for _, step := range steps {
		u.keys(step.before)
		u.drag(step.drag...)
		if step.send.run != nil {
			u.Send(step.send)
		}
		u.keys(step.after)
		u.expect(step.want)
	}
	for _, step := range slices.Backward(steps[:len(steps)-1]) {
		u.keys("Ctrl+Z")
		u.expect(step.want)
	}
	for _, step := range steps[1:] {
		u.keys("Ctrl+Y")
		u.expect(step.want)
	}
	if want := "x = 1, y = 2, rule = B3/S23\no$o!\n"; u.clipboard.Text != want {
		t.Errorf("the clipboard has %q, want %q", u.clipboard.Text, want)
	}
}

func TestRewindReplaysEditsAndEditingThePastDropsTheFuture(t *testing.T) {
	u := newUser(t, "blinker", noFlags)
	u.keys("N N N")
	u.drawCell(9, 9)
	u.keys("N N , ,")
	u.expect("1,-1 1,0 1,1 9,9")
	u.tell(document.GoTo{Generation: 0})
	u.expect("0,0 1,0 2,0")
	u.keys("N N N")
	u.expect("1,-1 1,0 1,1 9,9")
	u.tell(document.GoTo{Generation: 1})
	u.drag(xy{7, 7})
	if u.doc().Last != 1 {
		t.Errorf("the timeline still runs to %d", u.doc().Last)
	}
	u.tell(document.SetRuleText{Text: "B/S012345678"})
	u.keys("N R N")
	u.expect("0,0 1,0 2,0")
}

func TestSwitchingKeepsBothWorldsAndALiftedGliderFlies(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	u.keys("N Tab N N Tab")
	if u.doc().Generation != 1 || !u.doc().IsFlat() {
		t.Fatalf("back in 2D, the generation is %d", u.doc().Generation)
	}
	u.keys("L F")
	before := u.doc().Bounds
	u.keys("N N N N")
	if u.doc().Population.Int64() != 10 || u.doc().Bounds != before.Translate(space.Point{1, 1}) {
		t.Errorf("the lifted glider went from %v to %v", before, u.doc().Bounds)
	}
}

func TestOnlyTheWorldOnShowRuns(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	flat := u.focused()
	u.rush("Space Tab")
	if flat.State().Running || !u.doc().Running {
		t.Errorf("the hidden world runs: %v; the one on show runs: %v", flat.State().Running, u.doc().Running)
	}
}

func TestDrawingInAVolumeUsesFacesOrTheSlice(t *testing.T) {
	u := newUser(t, "", configs.Overrides{Rule: "4555", Size: "16x16x16"})
	u.drawCell(0, 0)
	u.point(0.5, 0, 0.5) // its top face
	u.click()
	u.expect("0,-1,0 0,0,0")
	u.keys("E")
	u.point(0.5, 0.5, 0) // the first one's front face
	u.click()
	u.expect("0,-1,0")
	u.keys("D V ] ]")
	beside := u.Pictures()[1].Area
	u.PointerMoved(float64(beside.Min.X+beside.Max.X)/2+2, float64(beside.Dy())/2+2, true)
	u.click()
	u.expect("0,-1,0 0,0,2")
}

func TestWhyIdentifyAndFollow(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	u.keys("W")
	u.drag(xy{0, 1})
	const why = `A dead cell with 3 of its 8 neighbors alive. That is in birth = "3", so it is born.`
	if got := u.Messages()[0].Text; !strings.Contains(got, why) {
		t.Errorf("why: %s", got)
	}
	u.keys("Ctrl+A I")
	if !strings.Contains(u.notice().Text, "glider: spaceship") {
		t.Errorf("identify: %s", u.notice().Text)
	}
	u.keys("C")
	u.Send(FollowObject(u.doc().ID, "xq4_153"))
	u.keys(strings.Repeat("N ", 40))
	for u.Animate(time.Second) {
	}
	if !u.doc().Bounds.Contains(u.doc().View.Center) {
		t.Errorf("the camera is at %v, and the glider in %v", u.doc().View.Center, u.doc().Bounds)
	}
}

func TestUnsavedEditsAreAskedAboutAndRecovered(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	stateful := withStateIn(filepath.Join(dir, "state"))
	u := newUser(t, "", emptyPlane, stateful)
	u.drawCell(4, 4)
	left := must(os.ReadFile(u.autosaves()[0]))
	u.Send(openPreset("conway"))
	u.Sync()
	if u.Dialog() != QuestionDialog {
		t.Fatal("opening over edits did not ask")
	}
	must(0, os.WriteFile("world.voxlife", []byte("precious"), 0o600))
	u.keys("Esc Ctrl+Q Enter")
	if u.ShouldClose() || u.Dialog() != FileDialog {
		t.Fatal("quitting did not ask for a name")
	}
	u.Send(AcceptBrowser())
	if u.Dialog() != QuestionDialog || string(must(os.ReadFile("world.voxlife"))) != "precious" {
		t.Fatal("the file was replaced without a question")
	}
	u.keys("Enter")
	if !u.ShouldClose() || len(u.State().Recent) != 1 {
		t.Fatalf("quit %v, recent files %v", u.ShouldClose(), u.State().Recent)
	}
	newUser(t, "world.voxlife", noFlags).expect("4,4")

	must(0, os.WriteFile("state/autosave-99999999-0.voxlife", left, 0o600))
	u = newUser(t, "cube", noFlags, stateful)
	u.keys("Enter")
	u.expect("4,4")
}

// saveByRename replaces a file as many editors do.
func saveByRename(path, text string) {
	must(0, os.WriteFile(path+"~", []byte(text), 0o600))
	must(0, os.Rename(path+"~", path))
}

func TestAWatchedConfigAppliesToTheRunningWorld(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my.toml")
	saveRule := func(rule string) { saveByRename(path, "[rule]\n"+rule+"\n[seed]\npattern = \"glider\"") }
	saveRule(`notation = "B3/S23"`)
	u := newUser(t, path, noFlags)
	u.keys("N N")
	u.keys("Tab")
	saveRule(`birth = 99`)
	u.waitFor("the error, over the other world", func() bool { return u.isTold("my.toml:2") })
	u.keys("Tab")
	saveRule(`notation = "B36/S23"`)
	u.waitFor("the new rule", func() bool { return u.doc().RuleName() == "B36/S23" && u.doc().ConfigError == "" })
	if u.doc().Generation != 2 {
		t.Errorf("the world restarted, at %d", u.doc().Generation)
	}
}

func TestErrorsLeaveTheWorldAlone(t *testing.T) {
	u := newUser(t, "r-pentomino", configs.Overrides{Rule: "B12/S1"}, withMemory(100<<10))
	id := u.doc().ID
	for _, failing := range []Command{
		Open("nowhere.rle"),
		To(id, document.SetRuleText{Text: "4555"}),
		Act(id, "edit.paste"),
		Act(id, "edit.clear"),
		Place(id, libraryPattern("4555-glider")),
	} {
		u.services.Board.Dismiss()
		u.Send(failing)
		u.Sync()
		if !u.notice().IsError || u.doc().Population.Int64() != 5 {
			t.Errorf("notice %q, population %v", u.notice().Text, u.doc().Population)
		}
	}
	u.tell(document.SetSpeed{Speed: 0})
	u.rush("Space")
	u.waitFor("the memory limit", func() bool { return !u.doc().Running })
	u.Sync()
	if !strings.Contains(u.notice().Text, "memory limit") || u.doc().Generation < 50 {
		t.Errorf("stopped at %d with %q", u.doc().Generation, u.notice().Text)
	}
}

func TestAWorldThatArrivesDuringAPressDoesNotBreakTheStroke(t *testing.T) {
	u := newUser(t, "", emptyPlane)
	u.keys("D")
	u.Send(openPreset("cube"))
	u.point(2.5, 3.5, 0.5)
	u.Press(tools.UseTool)
	u.Sync()
	arrived := u.cells()
	u.point(5.5, 3.5, 0.5)
	u.Release()
	u.expect(arrived)
	u.keys("Tab")
	u.expect("2,3")
	u.keys("Ctrl+Z")
	u.expect("")
}

func TestACommandForAClosedDocumentDoesNothing(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	late := Act(u.doc().ID, "edit.clear-all")
	u.Send(openPreset("blinker"))
	u.Sync()
	u.Send(late)
	u.expect("0,0 1,0 2,0")
}

func TestChangingAStateChangesNothing(t *testing.T) {
	u := newUser(t, "glider", noFlags)
	own := u.doc().View
	own.Palette = view.Palette{Own: []view.Color{view.Dark, view.Light}}
	u.tell(document.SetView{View: own})
	state := u.State()
	state.Document.View.Palette.Own[0] = view.Light
	state.Document.Config().Name = "changed"
	if u.doc().View.Palette.Own[0] != view.Dark || strings.HasPrefix(u.Title(), "changed") {
		t.Errorf("the palette is %v, and the title %q", u.doc().View.Palette, u.Title())
	}
}

func TestEachScreenshotIsOfTheDocumentThatItWasAskedOf(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, "glider", noFlags)
	u.rush("P P Tab")
	u.Sync()
	paint := func(scene *view.Scene) (*image.RGBA, error) {
		if scene.Topology.Dims() != 2 || len(scene.Marks) > 0 {
			t.Errorf("the scene is of %v, with %d marks", scene.Topology, len(scene.Marks))
		}
		return image.NewRGBA(image.Rect(0, 0, 4, 4)), nil
	}
	u.Capture(paint, paint)
	u.keys("Tab")
	for _, name := range []string{"glider-1.png", "glider-2.png"} {
		newUser(t, name, noFlags).expect(u.cells())
	}
}

// BenchmarkStop runs a 1024^3 soup flat out behind a slice. It reports the longest time from Stop
// until the world is still, and the longest that the window's goroutine was held up.
func BenchmarkStop(b *testing.B) {
	const frameTime = time.Second / 60
	u := newUser(b, "", soupOf("B4/S4", "1024x1024x1024", 0.25))
	u.Resize(image.Rect(0, 0, 1280, 720))
	u.keys("V V")
	u.tell(document.SetSpeed{Speed: 0})
	for b.Loop() {
		var slowestStop, slowestUpdate time.Duration
		for trial := range 20 {
			u.rush("Space")
			until := time.Now().Add(time.Duration(200+17*trial) * time.Millisecond)
			for time.Now().Before(until) {
				began := time.Now()
				u.Update()
				u.Pictures()
				slowestUpdate = max(slowestUpdate, time.Since(began))
				time.Sleep(frameTime)
			}
			began := time.Now()
			u.rush("Space")
			u.tell(document.Copy{Box: space.Box{}}) // a job of one cell, which starts once the world is still
			u.services.Inbox.Await(u.services.Inbox.Deliver)
			slowestStop = max(slowestStop, time.Since(began))
			u.Sync()
		}
		b.ReportMetric(slowestStop.Seconds()*1000, "ms-stop")
		b.ReportMetric(slowestUpdate.Seconds()*1000, "ms-held-up")
	}
}

func TestTogglingACountKeepsTheNamesOfStates(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my.toml")
	saveByRename(path, `rule = { birth = 3, survive = "2-3", states = ["bare", "moss"] }`)
	u := newUser(t, path, noFlags)
	rule, isCount := u.doc().CountRule()
	if !isCount {
		t.Fatal("named states hide the count rule")
	}
	rule.Birth = rule.Birth.Toggle(6)
	u.tell(document.SetCountRule{Rule: rule})
	u.Sync()
	if config := u.doc().Config().TOML(); u.doc().RuleName() != "B36/S23" || !strings.Contains(config, `"moss"`) {
		t.Errorf("it became\n%s", config)
	}
}
