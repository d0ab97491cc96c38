package measure

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func newWorld(t *testing.T, source string, flags configs.Overrides, options world.Options) *world.World {
	t.Helper()
	config, err := configs.Load(source, flags)
	if err != nil {
		t.Fatal(err)
	}
	w, err := config.NewWorld(options)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func countByCell(before, now *space.Grid, states int) Counts {
	counts := Counts{States: make([]int64, states-1)}
	for at := range now.Box().Points() {
		was, is := before.At(at), now.At(at)
		if is != 0 {
			counts.Population++
			counts.States[is-1]++
		}
		if was == 0 && is != 0 {
			counts.Births++
		}
		if was != 0 && is == 0 {
			counts.Deaths++
		}
	}
	return counts
}

func TestCountsMatchThoseMadeCellByCell(t *testing.T) {
	for _, flags := range []configs.Overrides{
		{Rule: "B2/S", SoupSize: "131x70"},
		{Rule: "B2/S345/C5", Size: "77x33"},
		{Rule: "4/4/5/M", Size: "67x9x11"},
	} {
		for _, engine := range []string{"reference", "bytes", "bits"} {
			flags.Soup = new(0.2)
			w := newWorld(t, "", flags, world.Options{Engine: engine})
			box := w.Bounds().Grow(w.Topology().Dims(), 6).Intersect(w.Topology().Box())
			counter, before := Counter{ByState: true}, w.Read(box)
			for range 6 {
				got, err := counter.Count(w)
				want := countByCell(before, w.Read(box), w.Rule().States())
				if diff := cmp.Diff(want, got); diff != "" || err != nil {
					t.Fatalf("%s on %s, generation %d: %v %s", flags.Rule, engine, w.Generation(), err, diff)
				}
				before = w.Read(box)
				if err := w.Step(t.Context(), 1); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestAWorldTooLargeToCountIsRefused(t *testing.T) {
	w := newWorld(t, "gosper-gun", configs.Overrides{}, world.Options{Engine: "hashlife", MaxMemory: 16 << 20})
	if err := w.Step(t.Context(), 1<<40); err != nil {
		t.Fatal(err)
	}
	if _, err := new(Counter).Count(w); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
