package sparse

import (
	"math/rand/v2"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/bytes"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func specOf(text string, dims int) engine.Spec {
	rule, _, err := rules.Parse(text, dims)
	return must(engine.NewSpec(space.Infinite(dims), must(rule, err)))
}

func start(spec engine.Spec) *pattern { return must(Kind.Start(spec)).(*pattern) }

func cellsOf(e engine.Engine, dims int) *space.Cells {
	cells := space.NewCells(dims)
	for box := range e.Regions(space.Everywhere()) {
		grid := space.NewGrid(box)
		e.Read(grid)
		cells.Paste(grid)
	}
	return cells
}

// patch is a few random cells, or dead ones, near a corner of a tile.
func patch(r *rand.Rand, e *pattern) *space.Grid {
	tile, dims := e.Box(space.Point{}), e.layout.Dims
	var at space.Point
	for axis := range dims {
		at[axis] = []int64{tile.Min[axis], tile.Max[axis]}[r.IntN(2)] + r.Int64N(int64(4*e.margin)) - int64(2*e.margin)
	}
	grid := space.NewGrid(space.Box{Min: at, Max: at}.Grow(dims, int64(5-dims)))
	density := r.Float64() * 0.6
	for p := range grid.Box().Points() {
		if r.Float64() < density {
			grid.Set(p, uint8(max(1, r.IntN(2)*r.IntN(e.States))))
		}
	}
	return grid
}

// The rounds are of every length, and some of the rules spread at the speed of light.
func TestEveryKernelMatchesBytesAcrossTiles(t *testing.T) {
	cases := []struct {
		rule         string
		dims, rounds int
	}{
		{"B3/S23", 2, 120}, {"B2/S", 2, 16}, {"B34/S23/C4", 2, 60}, {"B2-a/S12", 2, 60}, {"345/2/4", 2, 12},
		{"5766", 3, 40}, {"B1/S1", 3, 3}, {"B5/S45/C3", 3, 40},
	}
	for i, backend := range kernel.Backends() {
		t.Setenv("VOXLIFE_KERNEL", backend.Name)
		for j, c := range cases {
			if testing.Short() && (i+j)%3 != 0 {
				continue
			}
			r, spec := rand.New(rand.NewPCG(uint64(i), uint64(j))), specOf(c.rule, c.dims)
			got, want := start(spec), must(bytes.Kind.Start(spec))
			for round := range c.rounds {
				if round == 0 || r.IntN(3) == 0 {
					edit := patch(r, got)
					must(0, got.Write(edit))
					must(0, want.Write(edit))
				}
				n := []int64{1, 12, 1 + r.Int64N(8)}[r.IntN(3)]
				must(got.Step(t.Context(), n))
				must(want.Step(t.Context(), n))
				if r.IntN(2) == 0 && round < c.rounds-1 { // looking tightens what the engine knows
					continue
				}
				cells := cellsOf(want, c.dims)
				hasSameBounds := got.Bounds() == cells.Bounds() || cells.Population() == 0
				hasSameCount := got.Population().Int64() == cells.Population()
				if !cellsOf(got, c.dims).Equal(cells) || !hasSameCount || !hasSameBounds {
					t.Fatalf("%s on %s, round %d: population %v, want %d",
						c.rule, backend.Name, round, got.Population(), cells.Population())
				}
			}
			got.Close() // so that the next kernel's world may be given its tiles
		}
	}
}

func withCells(e *pattern, cells []space.Point) *space.Grid {
	grid := space.NewGrid(space.BoxOfSize(space.Point{}, 3, 3))
	for _, p := range cells {
		grid.Set(p, 1)
	}
	must(0, e.Write(grid))
	return grid
}

func TestAShipLeavesNoTilesBehind(t *testing.T) {
	e := start(specOf("B3/S23", 2))
	glider := withCells(e, []space.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}})
	must(e.Step(t.Context(), 4200))
	if len(e.all) > 2 || e.Bounds() != glider.Box().Translate(space.Point{1050, 1050}) {
		t.Errorf("%d tiles hold a glider at %v", len(e.all), e.Bounds())
	}
}

func TestAnOscillatorThatFitsARoundRests(t *testing.T) {
	e := start(specOf("B3/S23", 2))
	withCells(e, []space.Point{{0, 1}, {1, 1}, {2, 1}})
	made := must(e.Step(t.Context(), 1<<60+1))
	if made != 1<<60+1 || e.Bounds() != space.BoxOfSize(space.Point{1}, 1, 3) {
		t.Errorf("after %d generations the blinker is at %v", made, e.Bounds())
	}
}
