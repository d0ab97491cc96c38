package edit

import (
	"slices"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world/space"
)

func TestASoftBrushFadesOutAndNeverPilesUp(t *testing.T) {
	w := open("", configs.Overrides{Rule: "Lenia()", Size: "8x8x8"})
	rowAfter := func(radius int64, state uint8) []uint8 {
		t.Helper()
		if err := DrawSoftly(w, Figure{CellBox(space.Point{1})}, radius, state); err != nil {
			t.Fatal(err)
		}
		row := make([]uint8, 8)
		w.Read(w.Topology().Box()).ReadRow(space.Point{-4}, row)
		return row
	}
	for _, c := range []struct {
		radius int64
		state  uint8
		want   []uint8
	}{
		{4, 200, []uint8{0, 0, 38, 113, 176, 200, 176, 113}},
		{4, 200, []uint8{0, 0, 38, 113, 176, 200, 176, 113}},
		{3, 0, []uint8{0, 0, 38, 98, 0, 0, 0, 98}},
	} {
		if got := rowAfter(c.radius, c.state); !slices.Equal(got, c.want) {
			t.Errorf("after state %d: got %v, want %v", c.state, got, c.want)
		}
	}
}
