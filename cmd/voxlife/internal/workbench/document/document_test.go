package document_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

var noFlags = configs.Overrides{}

// A gatedRule is a rule whose steps wait until the test opens it.
type gatedRule struct {
	rules.Rule
	entered chan struct{}
	opened  chan struct{}
	open    func()
	blocks  atomic.Int64
}

func (r *gatedRule) Step(block *rules.Block) {
	select {
	case r.entered <- struct{}{}:
	default:
	}
	<-r.opened
	r.blocks.Add(1)
	r.Rule.Step(block)
}

// Traits spares the rule the trial step with which a world would find out whether empty space stays empty.
func (r *gatedRule) Traits() rules.Traits { return rules.TraitsOf(r.Rule, 2) }

func (r *gatedRule) awaitStep() { <-r.entered }

// gate puts a document's rule behind a gate.
func gate(t *testing.T, desk *documenttest.Desk, d *document.Document) *gatedRule {
	rule := &gatedRule{Rule: d.State().Rule, entered: make(chan struct{}, 1), opened: make(chan struct{})}
	rule.open = sync.OnceFunc(func() { close(rule.opened) })
	t.Cleanup(rule.open)
	d.Do(document.SetRule{Rule: rule, Dims: 2})
	desk.Sync()
	return rule
}

func TestTheWorldCanBeEditedDuringACensusWhichKeepsItsOwnCells(t *testing.T) {
	desk := documenttest.NewDesk(t)
	d := desk.Open("blinker", noFlags)
	g := gate(t, desk, d)
	d.Do(document.TakeCensus{})
	g.awaitStep()
	d.Do(document.Clear{Box: space.Everywhere()})
	documenttest.WaitFor(t, "the edit", desk.Inbox.Deliver, func() bool { return d.State().Population.Sign() == 0 })
	g.open()
	desk.Sync()
	if census := d.State().Census; census == nil || len(census.Kinds(10)) != 1 {
		t.Errorf("the census is %v; notice: %s", census, desk.Board.Notice().Text)
	}
}

func TestWhatStopsACensus(t *testing.T) {
	oneCell := document.Identify{Box: space.Box{}}
	for name, stop := range map[string]func(*documenttest.Desk, *document.Document){
		"the user":        func(desk *documenttest.Desk, _ *document.Document) { desk.Tasks.StopAnnounced() },
		"another inquiry": func(_ *documenttest.Desk, d *document.Document) { d.Do(oneCell) },
		"closing":         func(_ *documenttest.Desk, d *document.Document) { d.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			desk := documenttest.NewDesk(t)
			d := desk.Open("blinker", noFlags)
			g := gate(t, desk, d)
			d.Do(document.TakeCensus{})
			g.awaitStep()
			stop(desk, d)
			g.open()
			desk.Sync()
			if d.State().Census != nil || desk.Board.Notice().IsError {
				t.Errorf("the notice is %q", desk.Board.Notice().Text)
			}
		})
	}
}

func TestWhatDoesNotCutASeekShort(t *testing.T) {
	draw := []document.Command{document.Paint{Figure: edit.Figure{edit.CellBox(space.Point{9, 9})}, State: 1}}
	seekAgain := document.GoTo{Generation: 0}
	for _, c := range []struct {
		name  string
		after []document.Command
		// last is where the timeline then ends, which an edit makes the generation that it met.
		generation, last int64
	}{
		{"an edit", draw, 3, 3},
		{"a census", []document.Command{document.TakeCensus{}}, 3, 6},
		{"a seek behind an edit", append(draw, seekAgain), 0, 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			desk := documenttest.NewDesk(t)
			d := desk.Open("blinker", noFlags)
			g := gate(t, desk, d)
			d.Do(document.Step{Generations: 6})
			g.awaitStep()
			d.Do(document.GoTo{Generation: 3})
			for _, command := range c.after {
				d.Do(command)
			}
			d.Do(document.EndStroke{})
			g.open()
			desk.Sync()
			if state := d.State(); state.Generation != c.generation || state.Last != c.last {
				t.Errorf("it is at %d of %d, want %d of %d", state.Generation, state.Last, c.generation, c.last)
			}
		})
	}
}

func TestASeekCutsShortTheSeekJustBeforeIt(t *testing.T) {
	blocksStepped := func(seeks ...int64) int64 {
		desk := documenttest.NewDesk(t)
		d := desk.Open("blinker", noFlags)
		g := gate(t, desk, d)
		d.Do(document.Step{Generations: 6})
		g.awaitStep()
		for _, generation := range seeks {
			d.Do(document.GoTo{Generation: generation})
		}
		g.open()
		desk.Sync()
		return g.blocks.Load()
	}
	// Going back to 3 takes a replay, and staying at 6 takes none.
	none, replaced, made := blocksStepped(), blocksStepped(3, 6), blocksStepped(3)
	if replaced != none || made == none {
		t.Errorf("it stepped %d blocks with no seek, %d with a replaced one, and %d with one", none, replaced, made)
	}
}

func TestStopAbandonsTheStepsThatAreQueued(t *testing.T) {
	desk := documenttest.NewDesk(t)
	d := desk.Open("blinker", noFlags)
	g := gate(t, desk, d)
	d.Do(document.Step{Generations: 6})
	g.awaitStep()
	d.Do(document.Step{Generations: 100})
	d.Do(document.Stop{})
	g.open()
	desk.Sync()
	if state := d.State(); state.Generation > 6 || state.Seeking {
		t.Errorf("it is at %d of %d", state.Generation, state.Last)
	}
}

func TestResizingAsksAboutCellsThatTheWindowHasNotYetSeen(t *testing.T) {
	desk := documenttest.NewDesk(t)
	d := desk.Open("blinker", noFlags)
	small, err := space.ParseGollyGrid("P8,8")
	if err != nil {
		t.Fatal(err)
	}
	d.Do(document.Paint{Figure: edit.Figure{edit.CellBox(space.Point{20, 0})}, State: 1})
	d.Do(document.SetTopology{Topology: small})
	desk.ExpectCells(d, "0,0 1,0 2,0 20,0")
	desk.Board.Answer(slices.Index(desk.Board.Question().Choices, "Cut them off"))
	desk.ExpectCells(d, "0,0 1,0 2,0")
}

func TestAStrokeHoldsARunningWorldAndAnyOtherWorkEndsIt(t *testing.T) {
	desk := documenttest.NewDesk(t)
	d := desk.Open("", configs.Overrides{Rule: "Life", Size: "32x32"})
	d.Do(document.SetSpeed{Speed: 0})
	d.Do(document.Run{On: true})
	for x := range int64(20) { // each of these would die in one generation
		d.Do(document.Paint{Figure: edit.Figure{edit.CellBox(space.Point{x - 10, x % 2 * 5})}, State: 1})
		desk.Sync()
	}
	if population := d.State().Population.Int64(); population != 20 {
		t.Errorf("%d cells of 20 are left", population)
	}
	d.Do(document.Undo{})
	desk.ExpectCells(d, "")
	if state := d.State(); state.Drawing || state.CanUndo || !state.CanRedo {
		t.Errorf("drawing is %v, and the extent %+v", state.Drawing, state.Extent)
	}
}

func TestCopiesFromTwoDocumentsReachTheClipboardInOrder(t *testing.T) {
	desk := documenttest.NewDesk(t)
	slow, quick := desk.Open("blinker", noFlags), desk.Open("block", noFlags)
	g := gate(t, desk, slow)
	slow.Do(document.Step{Generations: 1})
	g.awaitStep()
	slow.Do(document.Copy{Box: space.Everywhere()})
	quick.Do(document.Copy{Box: space.Everywhere()})
	documenttest.WaitFor(t, "the second copy", desk.Inbox.Deliver, func() bool { return desk.System.Text != "" })
	g.open()
	desk.Sync()
	if !strings.Contains(desk.System.Text, "2o$2o!") {
		t.Errorf("the clipboard has %q", desk.System.Text)
	}
}

func TestASnapshotOfAClosedDocumentFailsAtOnce(t *testing.T) {
	d := documenttest.NewDesk(t).Open("blinker", noFlags)
	d.Close()
	if _, err := d.Snapshot(context.Background()).Wait(context.Background()); err == nil {
		t.Error("there is no error")
	}
}

func TestOnlyAWorldThatCanLeapHasTheHighSpeeds(t *testing.T) {
	desk := documenttest.NewDesk(t)
	for _, c := range []struct {
		overrides configs.Overrides
		want      bool
	}{
		{configs.Overrides{Rule: "Life"}, true},
		{configs.Overrides{Rule: "Life", Size: "32x32"}, false},
		{configs.Overrides{Rule: "R5,C2,S33-57,B34-45"}, false},
	} {
		if speeds := desk.Open("", c.overrides).State().Speeds(); slices.Contains(speeds, 1<<41) != c.want {
			t.Errorf("%+v has the speeds %v", c.overrides, speeds)
		}
	}
}

func TestTheSpeedIsNamedAsItIs(t *testing.T) {
	names := map[float64]string{0: "flat out", 0.5: "0.5 gen/s", 1 << 30: "2^30 gen/s", 1e9: "2^29.9 gen/s"}
	for speed, want := range names {
		if got := document.SpeedName(speed); got != want {
			t.Errorf("%v is called %s, want %s", speed, got, want)
		}
	}
}
