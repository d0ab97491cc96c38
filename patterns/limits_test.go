package patterns_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

func noise(states int, size ...int64) *space.Cells {
	random, cells := rand.New(rand.NewPCG(3, 3)), space.NewCells(len(size))
	for at := range space.BoxOfSize(space.Point{}, size...).Points() {
		cells.Set(at, uint8(random.IntN(states)))
	}
	return cells
}

// writeAndRead allows twice the memory of the cells, which is what a world takes for two generations of them.
func writeAndRead(t *testing.T, format patterns.Format, cells *space.Cells, states int) []byte {
	t.Helper()
	limit := 2 * cells.Bytes()
	var file bytes.Buffer
	if err := format.Encode(&file, &patterns.Pattern{Dims: cells.Dims(), Cells: cells}, states, limit); err != nil {
		t.Fatalf("writing %s: %v", format.Suffix, err)
	}
	got, err := patterns.Decode(bytes.NewReader(file.Bytes()), limit)
	if err != nil {
		t.Fatalf("reading %s: %v", format.Suffix, err)
	}
	if !atOrigin(cellsOf(t, got)).Equal(atOrigin(cells)) {
		t.Errorf("%s changes the cells", format.Suffix)
	}
	return file.Bytes()
}

func TestWhatIsWrittenUnderALimitIsReadUnderIt(t *testing.T) {
	for _, format := range writtenAndRead() {
		size := []int64{256, 256}
		if format.MinDims == 3 {
			size = []int64{320, 16, 16}
		}
		for _, states := range []int{2, min(4, format.MaxStates)} {
			writeAndRead(t, format, noise(states, size...), states)
		}
		sparse := space.NewCells(len(size))
		sparse.Set(space.Point{}, 1)
		sparse.Set(space.Point{700, 700}, 1)
		if !format.HasTree { // whose branches outweigh two cells
			writeAndRead(t, format, sparse, 2)
		}
	}
}

func TestALargeMacrocellFileHasSections(t *testing.T) {
	format, _ := patterns.FormatOf(".mc")
	file := writeAndRead(t, format, noise(4, 1344, 1344), 4)
	if !bytes.Contains(file, []byte("\n#SECTION\n")) {
		t.Error("the file has no sections")
	}
	// To any other reader the marks are comments.
	marked := mustDecode(t, string(file))
	unmarked := mustDecode(t, string(bytes.ReplaceAll(file, []byte("#SECTION\n"), nil)))
	if !cellsOf(t, marked).Equal(cellsOf(t, unmarked)) {
		t.Error("the marks change the cells")
	}
}
