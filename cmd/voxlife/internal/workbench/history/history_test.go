package history

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ruleOf(text string) rules.Rule {
	rule, _, err := rules.Parse(text, 2)
	return must(rule, err)
}

func torus(side int64) space.Topology {
	axis := space.CenteredAxis(side, space.Wrap)
	return must(space.NewTopology(axis, axis))
}

func newSoup(side, maxMemory int64) *History {
	return must(New(world.Setup{
		Topology: torus(side),
		Rule:     ruleOf("B3/S23"),
		Cells:    space.Soup{Box: torus(side).Box(), Density: 0.4, Seed: 1},
		Options:  world.Options{MaxMemory: maxMemory},
	}))
}

type plainStepper struct{}

func (plainStepper) Step(ctx context.Context, w *world.World, n int64) error { return w.Step(ctx, n) }

func (plainStepper) Lead(*world.World) int64 { return 0 }

func step(h *History, n int64) { must(0, h.Step(context.Background(), plainStepper{}, n)) }

func cellsOf(source space.Source) *space.Cells { return must(space.Collect(source, 2, space.NoLimit)) }

// fill returns a change that sows a corner.
func fill(seed int64) func(*world.World) error {
	soup := space.Soup{Box: space.BoxOfSize(space.Point{}, 20, 20), Density: 0.4, Seed: seed}
	return func(w *world.World) error {
		for chunk := range soup.Chunks() {
			if err := w.Write(chunk); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestTheTimelineThinsWithAgeButKeepsEdits(t *testing.T) {
	h := newSoup(16, 0)
	for generation := int64(1); generation <= 30; generation++ {
		h.stepping += shortReplay
		m := &moment{Setup: world.Setup{Generation: generation}}
		if generation == 11 {
			h.branch(m)
		} else {
			h.keep(m)
		}
	}
	var kept []int64
	for _, m := range h.timeline {
		kept = append(kept, m.Generation)
	}
	if want := []int64{0, 8, 11, 19, 27, 28, 29, 30}; !slices.Equal(kept, want) {
		t.Errorf("it keeps the generations %v, want %v", kept, want)
	}
}

func TestHistoryKeepsWithinItsBudget(t *testing.T) {
	h := newSoup(256, 400<<10)
	for seed := range int64(30) {
		must(0, h.Edit(fill(seed)))
		step(h, 1)
	}
	held := int64(0)
	for _, m := range h.undo {
		held += m.bytes
	}
	const budget = 100 << 10
	if held > budget || len(h.undo) < 2 {
		t.Errorf("%d undo steps hold %d bytes of a budget of %d", len(h.undo), held, budget)
	}
}

func TestSeekingFindsEveryGenerationAsItWas(t *testing.T) {
	h := newSoup(64, 0)
	var seen []*space.Cells
	for generation := range int64(12) {
		if generation%5 == 3 {
			must(0, h.Edit(fill(generation)))
		}
		seen = append(seen, cellsOf(h.World()))
		step(h, 1)
	}
	for _, generation := range []int64{4, 11, 0, 8, 7, 3, 2, 9} {
		must(0, h.Seek(context.Background(), plainStepper{}, generation))
		if h.World().Generation() != generation || !cellsOf(h.World()).Equal(seen[generation]) {
			t.Errorf("generation %d is not as it was", generation)
		}
	}
}

func TestAFailedEditLeavesTheWorldAndNothingToUndo(t *testing.T) {
	h := newSoup(64, 0)
	before := cellsOf(h.World())
	failure := errors.New("halfway")
	err := h.Edit(func(w *world.World) error { return errors.Join(fill(2)(w), failure) })
	if !errors.Is(err, failure) || !cellsOf(h.World()).Equal(before) || !errors.Is(h.Undo(), ErrNoChange) {
		t.Errorf("the error is %v, and the extent %+v", err, h.Extent())
	}
}

func TestAStrokeIsOneStepOfUndo(t *testing.T) {
	h := newSoup(64, 0)
	before := cellsOf(h.World())
	must(0, h.Stroke(fill(2)))
	must(0, h.Stroke(fill(3)))
	must(0, h.EndStroke())
	must(0, h.Undo())
	if !cellsOf(h.World()).Equal(before) || h.Extent().CanUndo {
		t.Errorf("after one undo the extent is %+v", h.Extent())
	}
}

func TestASnapshotOutlastsTheWorldThatItWasTakenOf(t *testing.T) {
	h := newSoup(64, 0)
	must(0, h.Edit(fill(2)))
	must(0, h.Stroke(fill(3))) // so the timeline's moment of this generation is out of date
	want := cellsOf(h.World())
	snapshot := must(h.Snapshot(context.Background()))
	must(0, h.EndStroke())
	step(h, 5)
	must(0, Reset(h))
	if !cellsOf(snapshot.Cells).Equal(want) {
		t.Error("the snapshot does not have the cells of its moment")
	}
}

func TestAdaptingDropsWhatHasNoPlace(t *testing.T) {
	cells := space.NewCells(2)
	cells.Set(space.Point{0, 0}, 1)
	cells.Set(space.Point{1, 0}, 2)
	cells.Set(space.Point{20, 0}, 1)
	h := must(New(world.Setup{Topology: torus(64), Rule: ruleOf("B2/S/C3"), Cells: cells}))
	must(0, Adapt(h, torus(8), ruleOf("B3/S23")))
	if w := h.World(); w.Population().Int64() != 1 || w.Bounds() != (space.Box{}) {
		t.Errorf("%v cells are left, in %v", w.Population(), w.Bounds())
	}
}

// With no device the gpu engine gives way to the processor, which is enough to see what is asked for.
func TestTheSwitchForTheGPUOutlastsUndoAndBarsNoChange(t *testing.T) {
	h := newSoup(40, 0)
	must(0, Adapt(h, torus(50), ruleOf("B36/S23")))
	before, cells := h.Extent(), must(space.Collect(h.World(), 2, space.NoLimit))
	must(0, UseGPU(h, true))
	if h.Extent() != before || !must(space.Collect(h.World(), 2, space.NoLimit)).Equal(cells) {
		t.Fatalf("the history is %+v, and was %+v", h.Extent(), before)
	}
	expect := func(reason string) {
		t.Helper()
		if isOn, obstacle := GPU(h); !isOn || obstacle == nil || !strings.Contains(obstacle.Error(), reason) {
			t.Errorf("the switch is %v, and says %q, which lacks %q", isOn, obstacle, reason)
		}
	}
	expect("no OpenGL")
	must(0, Adapt(h, space.Infinite(2), ruleOf("B3/S23")))
	expect("x is infinite")
	must(0, h.Undo())
	expect("no OpenGL")
	must(0, UseGPU(h, false))
	if isOn, obstacle := GPU(h); isOn || obstacle != nil || h.World().Fallback() != nil {
		t.Errorf("once it is off, the switch is %v, and says %v", isOn, obstacle)
	}
}
