package edit

import (
	"errors"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(source string, overrides configs.Overrides) *world.World {
	return must(must(configs.Load(source, overrides)).NewWorld(world.Options{}))
}

func cellsAt(points ...space.Point) *space.Cells {
	cells := space.NewCells(2)
	for _, p := range points {
		cells.Set(p, 1)
	}
	return cells
}

func expect(t *testing.T, w *world.World, want *space.Cells) {
	t.Helper()
	if !must(Copy(w, space.Everywhere())).Equal(want) {
		t.Errorf("in %v the world has\n%s", w.Bounds(), must(CopyRLE(w, space.Everywhere())))
	}
}

func TestFourTurnsBringAnyBoxBack(t *testing.T) {
	for width := int64(3); width <= 6; width++ {
		w := open("glider", configs.Overrides{})
		before := must(Copy(w, space.Everywhere()))
		start := space.BoxOfSize(w.Bounds().Min, width, 3)
		box, turn := start, QuarterTurn(0, 1)
		for range 4 {
			must(0, Transform(w, box, turn))
			box = turn.Box(box)
			if !box.Covers(w.Bounds()) {
				t.Fatalf("the cells are in %v, outside %v", w.Bounds(), box)
			}
		}
		expect(t, w, before)
		if box != start {
			t.Errorf("%v came back as %v", start, box)
		}
	}
}

func TestAStampWrapsAtJoinedEdgesAndIsCutAtWalls(t *testing.T) {
	pair := cellsAt(space.Point{0, 0}, space.Point{1, 0})
	for boundary, want := range map[string]*space.Cells{
		"wrap": cellsAt(space.Point{3, 0}, space.Point{-4, 0}),
		"dead": cellsAt(space.Point{3, 0}),
	} {
		w := open("", configs.Overrides{Rule: "Life", Size: "8x8", Boundary: boundary})
		must(0, Stamp(w, pair, space.Point{3, 0}))
		expect(t, w, want)
	}
}

func TestALineHasNoGapsUnlessItIsVast(t *testing.T) {
	w := open("", configs.Overrides{Rule: "Life"})
	far := space.Point{maxLineCells + 1, 9}
	must(0, Draw(w, Line(space.Point{}, space.Point{-3, 1}), 1))
	must(0, Draw(w, Line(space.Point{}, far), 1))
	expect(t, w, cellsAt(space.Point{}, space.Point{-1, 0}, space.Point{-2, 1}, space.Point{-3, 1}, far))
}

func TestAVastFillIsRefused(t *testing.T) {
	w := open("", configs.Overrides{Rule: "Life"})
	err := Fill(w, space.Soup{Box: space.BoxOfSize(space.Point{}, 1<<30, 1<<30), Density: 0.5})
	if !errors.Is(err, space.ErrTooLarge) || w.Population().Sign() != 0 {
		t.Errorf("the error is %v, and the population %v", err, w.Population())
	}
}

func TestOnlyAPlaneIsLifted(t *testing.T) {
	if _, err := Lift(open("cube", configs.Overrides{})); !errors.Is(err, ErrNotPlanar) {
		t.Errorf("the error is %v", err)
	}
}

func TestAVastFigureIsRefused(t *testing.T) {
	w := open("", configs.Overrides{Rule: "Life"})
	far := space.Point{1 << 40, 1 << 40}
	for _, figure := range []Figure{{{Max: far}}, Ball(space.Point{}, far, []int{0, 1})} {
		if err := Draw(w, figure, 1); !errors.Is(err, errHugeFigure) || w.Population().Sign() != 0 {
			t.Errorf("the error is %v, and the population %v", err, w.Population())
		}
	}
}
