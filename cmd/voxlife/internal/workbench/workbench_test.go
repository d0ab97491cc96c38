package workbench

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type clipboard struct{ text string }

func (c *clipboard) Clipboard() string        { return c.text }
func (c *clipboard) SetClipboard(text string) { c.text = text }

// A user works a workbench as the window would, and waits for each result.
type user struct {
	testing.TB
	*Workbench
	board *clipboard
}

func newUser(t testing.TB, source string, overrides configs.Overrides, change ...func(*Options)) *user {
	u := &user{TB: t, board: new(clipboard)}
	options := Options{Clipboard: u.board, Wake: func() {}, Overrides: overrides}
	for _, apply := range change {
		apply(&options)
	}
	u.Workbench = must(New(must(configs.Load(source, overrides)), source, options))
	t.Cleanup(u.Close)
	return u
}

func (u *user) keys(keys string) {
	for key := range strings.FieldsSeq(keys) {
		u.Key(key, false)
		u.Sync()
	}
}

// point moves the pointer to a place in the main picture, given along its axes.
func (u *user) point(x, y, z float64) {
	lens := u.Lens()
	px, py, _ := lens.Pixel(lens.Relative(space.Point{}).Add(mgl64.Vec3{x, y, z}))
	u.PointerMoved(px, py, true)
}

// drag goes through the middles of cells at z = 0.
func (u *user) drag(cells ...[2]float64) {
	for _, cell := range cells {
		u.point(cell[0]+0.5, cell[1]+0.5, 0.5)
		u.Press(UseTool)
	}
	u.Release()
	u.Sync()
}

// expect checks the cells, as "x,y" with spaces between, in the order of rows.
func (u *user) expect(want string) {
	u.Helper()
	u.Sync()
	var got []string
	u.do(func(s *session) error {
		cells := must(copyCells(s.world, space.Everywhere()))
		for run := range cells.Runs() {
			for p := range space.BoxOfSize(run.Start, run.Length).Points() {
				got = append(got, p.Join(cells.Dims(), ","))
			}
		}
		return nil
	}, nil)
	if u.Sync(); strings.Join(got, " ") != want {
		u.Fatalf("the cells are %q, want %q; notice: %s", strings.Join(got, " "), want, u.Notice.Text)
	}
}

func (u *user) waitFor(what string, done func() bool) {
	u.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if u.Update(); time.Now().After(deadline) {
			u.Fatalf("gave up waiting for %s; notice: %s", what, u.Notice.Text)
		}
	}
}

func entry(key string) *patterns.Pattern {
	return patterns.Library()[slices.IndexFunc(patterns.Library(), func(e patterns.Entry) bool { return e.Key == key })].Pattern
}

var emptyPlane = configs.Overrides{Rule: "Life", Size: "32x32"}

func TestEveryEditCanBeUndoneAndRedone(t *testing.T) {
	u := newUser(t, "", emptyPlane)
	steps := []struct {
		do   func()
		want string
	}{
		{func() {}, ""},
		{func() { u.keys("D"); u.drag([2]float64{0, 0}, [2]float64{3, 0}, [2]float64{3, 1}) }, "0,0 1,0 2,0 3,0 3,1"},
		{func() { u.keys("E"); u.drag([2]float64{0, 0}) }, "1,0 2,0 3,0 3,1"},
		{func() { u.keys("Ctrl+A H") }, "1,0 2,0 3,0 1,1"},
		{func() { u.keys("T") }, "1,0 2,0 2,1 2,2"},
		{func() { u.keys("B"); u.drag([2]float64{2, 1}, [2]float64{5, 5}); u.keys("Ctrl+X") }, "1,0 2,0"},
		{func() { u.keys("Ctrl+V T"); u.drag([2]float64{-9, 4}) }, "1,0 2,0 -9,4 -8,4"},
		{func() { u.keys("B"); u.drag([2]float64{15, 9}); u.Place(entry("blinker")) }, "1,0 2,0 -9,4 -8,4 -16,9 -15,9 15,9"},
		{func() { u.SetTopology(must(space.ParseGollyGrid("P8,8"))); u.keys("Enter") }, "1,0 2,0"},
		{func() { u.keys("Ctrl+N") }, ""},
	}
	for _, step := range steps {
		step.do()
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
	if want := "x = 1, y = 2, rule = B3/S23\no$o!\n"; u.board.text != want {
		t.Errorf("the clipboard has %q, want %q", u.board.text, want)
	}
}

func TestRewindReplaysEditsAndEditingThePastDropsTheFuture(t *testing.T) {
	u := newUser(t, "blinker", configs.Overrides{})
	u.keys("N N N D")
	u.drag([2]float64{9, 9})
	u.keys("N N , ,")
	u.expect("1,-1 1,0 1,1 9,9")
	u.GoTo(0)
	u.expect("0,0 1,0 2,0")
	u.keys("N N N")
	u.expect("1,-1 1,0 1,1 9,9")
	u.GoTo(1)
	u.drag([2]float64{7, 7})
	if u.Status.Last != 1 {
		t.Errorf("the timeline still runs to %d", u.Status.Last)
	}
	u.SetRuleText("B/S012345678")
	u.keys("N R N")
	u.expect("0,0 1,0 2,0")
}

func TestHistoryKeepsWithinItsBudget(t *testing.T) {
	density := 0.4
	u := newUser(t, "", configs.Overrides{Rule: "Life", Size: "256x256", Soup: &density}, func(o *Options) { o.World.MaxMemory = 400 << 10 })
	u.Selection = space.BoxOfSize(space.Point{}, 20, 20)
	u.keys(strings.Repeat("G N ", 30))
	u.do(func(s *session) error {
		held := int64(0)
		for _, m := range s.undo {
			held += m.bytes
		}
		const budget = 100 << 10
		if held > budget || len(s.undo) < 2 {
			t.Errorf("%d undo steps hold %d bytes of a budget of %d", len(s.undo), held, budget)
		}
		return nil
	}, nil)
	u.Sync()
}

func TestSwitchingKeepsBothWorldsAndALiftedGliderFlies(t *testing.T) {
	u := newUser(t, "glider", configs.Overrides{})
	u.keys("N Tab N N Tab")
	if u.Status.Generation != 1 || !u.IsFlatWorld() {
		t.Fatalf("back in 2D, the generation is %d", u.Status.Generation)
	}
	u.keys("L F")
	before := u.Status.Bounds
	if u.keys("N N N N"); u.Status.Population.Int64() != 10 || u.Status.Bounds != before.Translate(space.Point{1, 1}) {
		t.Errorf("the lifted glider went from %v to %v", before, u.Status.Bounds)
	}
}

func TestDrawingInAVolumeUsesFacesOrTheSlice(t *testing.T) {
	u := newUser(t, "", configs.Overrides{Rule: "4555", Size: "16x16x16"})
	u.keys("D")
	u.drag([2]float64{0, 0})
	u.point(0.5, 0, 0.5) // its top face
	u.Press(UseTool)
	u.Release()
	u.expect("0,-1,0 0,0,0")
	u.keys("E")
	u.point(0.5, 0.5, 0) // the first one's front face
	u.Press(UseTool)
	u.Release()
	u.expect("0,-1,0")
	u.keys("D V ] ]")
	beside := u.Areas()[1]
	u.PointerMoved(float64(beside.Min.X+beside.Max.X)/2+2, float64(beside.Dy())/2+2, true)
	u.Press(UseTool)
	u.Release()
	u.expect("0,-1,0 0,0,2")
}

func TestWhyIdentifyAndFollow(t *testing.T) {
	u := newUser(t, "glider", configs.Overrides{})
	u.keys("W")
	u.drag([2]float64{0, 1})
	if got := u.Messages()[0].Text; !strings.Contains(got, `A dead cell with 3 of its 8 neighbors alive. That is in birth = "3", so it is born.`) {
		t.Errorf("why: %s", got)
	}
	if u.keys("Ctrl+A I"); !strings.Contains(u.Notice.Text, "glider: spaceship") {
		t.Errorf("identify: %s", u.Notice.Text)
	}
	u.keys("C")
	u.FollowObject("xq4_153")
	u.keys(strings.Repeat("N ", 40))
	for u.Animate(time.Second) {
	}
	if !u.Status.Bounds.Contains(u.View.Center) {
		t.Errorf("the camera is at %v, and the glider in %v", u.View.Center, u.Status.Bounds)
	}
}

func TestUnsavedEditsAreAskedAboutAndRecovered(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	stateful := func(o *Options) { o.StateDir = filepath.Join(dir, "state") }
	u := newUser(t, "", emptyPlane, stateful)
	u.keys("D")
	u.drag([2]float64{4, 4})
	left := must(os.ReadFile(u.autosaves()[0]))
	u.OpenPreset("conway")
	if u.Sync(); u.Question == nil {
		t.Fatal("opening over edits did not ask")
	}
	must(0, os.WriteFile("world.voxlife", []byte("precious"), 0o600))
	if u.keys("Esc Ctrl+Q Enter"); u.Quit || u.Browser == nil {
		t.Fatal("quitting did not ask for a name")
	}
	if u.AcceptBrowser(); u.Question == nil || string(must(os.ReadFile("world.voxlife"))) != "precious" {
		t.Fatal("the file was replaced without a question")
	}
	if u.keys("Enter"); !u.Quit || len(u.Recent) != 1 {
		t.Fatalf("quit %v, recent files %v", u.Quit, u.Recent)
	}
	newUser(t, "world.voxlife", configs.Overrides{}).expect("4,4")

	must(0, os.WriteFile("state/autosave-99999999-0.voxlife", left, 0o600))
	u = newUser(t, "cube", configs.Overrides{}, stateful)
	u.keys("Enter")
	u.expect("4,4")
}

func TestAWatchedConfigAppliesToTheRunningWorld(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my.toml")
	saveByRename := func(rule string) {
		must(0, os.WriteFile(path+"~", []byte("[rule]\n"+rule+"\n[seed]\npattern = \"glider\""), 0o600))
		must(0, os.Rename(path+"~", path))
	}
	saveByRename(`notation = "B3/S23"`)
	u := newUser(t, path, configs.Overrides{})
	u.keys("N N")
	saveByRename(`birth = 99`)
	u.waitFor("the error", func() bool { return strings.Contains(u.ConfigError, "my.toml:2") })
	saveByRename(`notation = "B36/S23"`)
	u.waitFor("the new rule", func() bool { return u.RuleName() == "B36/S23" && u.ConfigError == "" })
	if u.Status.Generation != 2 {
		t.Errorf("the world restarted, at %d", u.Status.Generation)
	}
}

func TestErrorsLeaveTheWorldAlone(t *testing.T) {
	u := newUser(t, "r-pentomino", configs.Overrides{Rule: "B12/S1"}, func(o *Options) { o.World = world.Options{MaxMemory: 100 << 10} })
	for _, fail := range []func(){func() { u.Open("nowhere.rle") }, func() { u.SetRuleText("4555") }, u.Paste, u.Clear, func() { u.Place(entry("4555-glider")) }} {
		u.Notice = Notice{}
		fail()
		if u.Sync(); !u.Notice.IsError || u.Status.Population.Int64() != 5 {
			t.Errorf("notice %q, population %v", u.Notice.Text, u.Status.Population)
		}
	}
	u.View.Speed, u.Running = 0, true
	u.waitFor("the memory limit", func() bool { return !u.Running })
	if u.Sync(); !strings.Contains(u.Notice.Text, "memory limit") || u.Status.Generation < 50 {
		t.Errorf("stopped at %d with %q", u.Status.Generation, u.Notice.Text)
	}
}

func TestNoKeyHasTwoMeanings(t *testing.T) {
	bound := map[string]string{}
	for _, group := range Actions() {
		for _, action := range group.Actions {
			for key := range strings.FieldsSeq(action.Keys) {
				if bound[key] != "" {
					t.Errorf("%s is both %s and %s", key, bound[key], action.Label)
				}
				bound[key] = action.Label
			}
		}
	}
}

// BenchmarkStop runs a 1024^3 soup flat out behind a slice. It reports the longest time from Stop
// until the world is still, and the longest that the window's goroutine was held up.
func BenchmarkStop(b *testing.B) {
	density := 0.25
	u := newUser(b, "", configs.Overrides{Rule: "B4/S4", Size: "1024x1024x1024", Soup: &density})
	u.Resize(image.Rect(0, 0, 1280, 720))
	u.keys("V V")
	u.View.Speed = 0
	for b.Loop() {
		var slowestStop, slowestUpdate time.Duration
		for trial := range 20 {
			u.StartStop()
			for until := time.Now().Add(time.Duration(200+17*trial) * time.Millisecond); time.Now().Before(until); time.Sleep(frameTime) {
				began := time.Now()
				u.Update()
				u.Scenes()
				slowestUpdate = max(slowestUpdate, time.Since(began))
			}
			began, still := time.Now(), make(chan struct{})
			u.StartStop()
			u.Update()
			u.do(func(*session) error { close(still); return nil }, nil)
			<-still
			slowestStop = max(slowestStop, time.Since(began))
			u.Sync()
		}
		b.ReportMetric(slowestStop.Seconds()*1000, "ms-stop")
		b.ReportMetric(slowestUpdate.Seconds()*1000, "ms-held-up")
	}
}

func TestAWorldThatArrivesDuringAPressDoesNotBreakTheStroke(t *testing.T) {
	u := newUser(t, "", emptyPlane)
	u.keys("D")
	u.SwitchWorld()
	loaded := make(chan struct{})
	u.do(func(*session) error { close(loaded); return nil }, nil)
	<-loaded
	u.drag([2]float64{2, 3})
	u.keys("Tab")
	u.expect("2,3")
	u.keys("Ctrl+Z")
	u.expect("")
}

func TestClosingWithoutAskingAutosavesTheLastEdit(t *testing.T) {
	u := newUser(t, "", emptyPlane, func(o *Options) { o.StateDir = t.TempDir() })
	u.keys("D")
	u.drag([2]float64{1, 1})
	u.point(2.5, 2.5, 0.5) // too soon for another autosave, and the button is still down
	u.Press(UseTool)
	u.Close()
	newUser(t, u.autosaves()[0], configs.Overrides{}).expect("1,1 2,2")
}

// hold starts a brief job that lasts until the returned function is called, which reports whether it was cut short.
func (u *user) hold(awaited bool) (release func() (cut bool)) {
	started, released := make(chan context.Context), make(chan struct{})
	u.sim.submit(job{brief: true, awaited: awaited, do: func(ctx context.Context) { started <- ctx; <-released }})
	ctx := <-started
	return func() bool {
		defer close(released)
		return ctx.Err() != nil
	}
}

func TestWhatMayCutAJobShort(t *testing.T) {
	u := newUser(t, "", emptyPlane, func(o *Options) { o.StateDir = t.TempDir() })
	for _, c := range []struct {
		name         string
		awaited, cut bool
		act          func()
	}{
		{"an edit during a seek", true, false, u.ClearAll},
		{"a seek during a seek", true, true, func() { u.GoTo(0) }},
		{"an edit during a census", false, true, u.ClearAll},
		{"an autosave during a census", false, false, func() {
			u.autosaver.edited(u.Document)
			u.AutosaveSoon()
			u.Update()
		}},
	} {
		release := u.hold(c.awaited)
		if c.act(); release() != c.cut {
			t.Errorf("%s: want cut short to be %v", c.name, c.cut)
		}
		u.Sync()
	}
}

func TestTheSpeedIsNamedAsItIs(t *testing.T) {
	for speed, want := range map[float64]string{0: "flat out", 0.5: "0.5 gen/s", 1 << 30: "2^30 gen/s", 1e9: "2^29.9 gen/s"} {
		b := &Workbench{Document: &Document{}}
		if b.View.Speed = speed; b.SpeedName() != want {
			t.Errorf("%v is called %s, want %s", speed, b.SpeedName(), want)
		}
	}
}
