package patterns_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

// writtenAndRead lists the formats that can make a round trip.
func writtenAndRead() []patterns.Format {
	isNotRead := func(f patterns.Format) bool { return !slices.Contains(patterns.ReadSuffixes(), f.Suffix) }
	return slices.DeleteFunc(patterns.Formats(), isNotRead)
}

func TestReleasedFormatsAreListed(t *testing.T) {
	for _, suffix := range strings.Fields(".rle .rle3 .cells _106.lif .lif .life .mc .vox .npy .csv .vti") {
		format, _ := patterns.FormatOf("A" + strings.ToUpper(suffix))
		isRead := slices.Contains(patterns.ReadSuffixes(), suffix)
		if format.Suffix != suffix || isRead != (suffix != ".vti") {
			t.Errorf("%s is written as %q, and whether it is read is %v", suffix, format.Suffix, isRead)
		}
	}
}

func TestARefusedFormatIsNotOffered(t *testing.T) {
	if _, ok := patterns.FormatOf("a.rule"); ok || slices.Contains(patterns.ReadSuffixes(), ".rule") {
		t.Error("a rule file is offered as a pattern")
	}
}

func TestEveryFormatKeepsWhatItClaimsTo(t *testing.T) {
	for _, format := range writtenAndRead() {
		for dims := format.MinDims; dims <= format.MaxDims; dims++ {
			checkClaims(t, format, dims, 2)
			checkClaims(t, format, dims, format.MaxStates)
		}
	}
}

func checkClaims(t *testing.T, format patterns.Format, dims, states int) {
	want, file := sample(format, dims, states)
	got, err := patterns.Decode(bytes.NewReader(file), space.NoLimit)
	if err != nil {
		t.Fatalf("%s in %dD: %v", format.Suffix, dims, err)
	}
	sameCells := got.Dims == dims && atOrigin(cellsOf(t, got)).Equal(atOrigin(cellsOf(t, want)))
	samePlace := got.Placed && got.Cells.Bounds() == want.Cells.Bounds()
	sameCredits := got.Name == want.Name && got.Author == want.Author && slices.Equal(got.Comments, want.Comments)
	topology, _ := format.StatedTopology(want)
	for what, kept := range map[string]bool{
		"cells":      sameCells,
		"position":   !format.HasPosition || samePlace,
		"rule":       !format.HasRule || got.Rule == want.Rule || got.Rule == "35/36",
		"generation": !format.HasGeneration || got.Generation == want.Generation,
		"credits":    !format.HasCredits || sameCredits,
		"topology":   got.Topology == topology,
	} {
		if !kept {
			t.Errorf("%s in %dD with %d states loses the %s", format.Suffix, dims, states, what)
		}
	}
}

func TestTheStrongestEvidenceDecides(t *testing.T) {
	for _, c := range []struct {
		why, file string
		size      space.Point
	}{
		{"a signature beats a header", "3D\nx=2 y=1 z=3\n2o2/o!", space.Point{2, 1, 3}},
		{"a header beats an opening", "!A title\nx = 3, y = 1\n3o!", space.Point{3, 1}},
		{"an opening beats rows", "#Life 1.05\nooo\n1 1", space.Point{3, 2}},
		{"rows of a picture are not RLE", "oo\noo", space.Point{2, 2}},
		{"rows beat a keyword", "2o$2o!\n@RULE Tiny", space.Point{2, 2}},
		{"rows beat a guess", "o\n3\no!", space.Point{4, 1}},
	} {
		want := c.size
		for axis := range want {
			want[axis] = max(want[axis], 1)
		}
		if got := mustDecode(t, c.file).Cells.Bounds().Size(); got != want {
			t.Errorf("%s: the cells span %v, want %v", c.why, got, want)
		}
	}
}

func TestAnUnknownTextIsToldTheFormats(t *testing.T) {
	_, err := patterns.Decode(strings.NewReader("Dear diary"), space.NoLimit)
	if err == nil || !strings.Contains(err.Error(), strings.Join(patterns.ReadSuffixes(), " ")) {
		t.Errorf("got %v", err)
	}
}

func TestRLE3WarnsOfATorusTooLargeForGolly(t *testing.T) {
	format, _ := patterns.FormatOf(".rle3")
	for x, want := range map[int64]int{49: 0, 50: 1} {
		cells := space.NewCells(3)
		cells.Set(space.Point{x}, 1)
		if got := format.Warnings("a.rle3", &patterns.Pattern{Dims: 3, Cells: cells}); len(got) != want {
			t.Errorf("a cell at x = %d gives the warnings %q", x, got)
		}
	}
}

func TestAZipArchiveIsNamedAsOne(t *testing.T) {
	_, err := patterns.Decode(strings.NewReader("PK\x03\x04\x14\x00"), 1<<20)
	if err == nil || !strings.Contains(err.Error(), "zip archive") {
		t.Errorf("got %v", err)
	}
}
