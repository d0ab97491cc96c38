package patterns_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

func ExampleDecode() {
	p, _ := patterns.Decode(strings.NewReader("x = 3, y = 3\nbo$2bo$3o!"), 1<<20)
	plaintext, _ := patterns.FormatOf("glider.cells")
	p.Name = "Glider"
	_ = plaintext.Encode(os.Stdout, p, 2, 1<<20)
	// Output:
	// !Name: Glider
	// .O
	// ..O
	// OOO
}

func cellsOf(t testing.TB, p *patterns.Pattern) *space.Cells {
	cells, err := space.Collect(p.Cells, p.Dims, space.NoLimit)
	if err != nil {
		t.Fatal(err)
	}
	return cells
}

func atOrigin(cells *space.Cells) *space.Cells {
	corner := cells.Bounds().Min
	move := func(p space.Point, state uint8) (space.Point, uint8) { return p.Sub(corner), state }
	return cells.Map(cells.Dims(), move)
}

func sample(format patterns.Format, dims, states int) (*patterns.Pattern, []byte) {
	random, cells := rand.New(rand.NewPCG(1, uint64(dims))), space.NewCells(dims)
	for range 60 {
		run := space.Run{Length: 1 + random.Int64N(9), State: uint8(1 + random.IntN(states-1))}
		for axis := range dims {
			run.Start[axis] = random.Int64N([]int64{600, 300, 5, 3, 2, 2}[axis]) - 1 - 70*int64(1-min(axis, 1))
		}
		cells.SetRun(run)
	}
	p := &patterns.Pattern{
		Name: "Größe", Author: "A. N. Other", Comments: []string{"o$o! is not a cell"},
		Rule: "B36/S35", Generation: 1 << 50, Dims: dims, Cells: cells,
	}
	var file bytes.Buffer
	if err := format.Encode(&file, p, states, space.NoLimit); err != nil {
		panic(err)
	}
	return p, file.Bytes()
}

// Short runs take a faster way through the reader, here with other spellings and long runs among them.
func TestRLEOfAnyMixOfRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	want, text, at := space.NewCells(2), "#CXRLE Pos=-70,0\nx = 1, y = 1\n", space.Point{-70}
	for range 5000 {
		run := space.Run{Start: at, Length: 1 + random.Int64N([]int64{2, 4, 14, 150}[random.IntN(4)])}
		tag := "bobobobo.AC$"[random.IntN(12)]
		run.State = map[byte]uint8{'o': 1, 'A': 1, 'C': 3}[tag]
		if run.Length > 1 {
			text += strconv.FormatInt(run.Length, 10)
		}
		text += string(tag) + []string{"", "", "", "", "\r\n", " "}[random.IntN(6)]
		at[0] += run.Length
		if tag == '$' {
			at = space.Point{-70, at[1] + run.Length}
		} else if run.State != 0 {
			want.SetRun(run)
		}
	}
	got, err := patterns.Decode(strings.NewReader(text+"!"), space.NoLimit)
	if err != nil || !cellsOf(t, got).Equal(want) {
		t.Errorf("the cells differ, or: %v", err)
	}
}

func TestVTIHasItsHeaderAndEveryCell(t *testing.T) {
	format, _ := patterns.FormatOf("a.VTI")
	p, file := sample(format, 3, 9)
	box := p.Cells.Bounds()
	head, data, _ := bytes.Cut(file, []byte(`"raw">_`))
	size := box.Size()
	extent := fmt.Appendf(nil, `"0 %d 0 %d 0 %d" Origin="%s"`, size[0], size[1], size[2], box.Min.Join(3, " "))
	if !bytes.Contains(head, extent) {
		t.Errorf("the header is %s", head)
	}
	data, cells := data[8:], cellsOf(t, p)
	for at := range box.Points() {
		if data[0] != cells.At(at) {
			t.Fatalf("%v is %d, want %d", at, data[0], cells.At(at))
		}
		data = data[1:]
	}
}

func zipped(text string) string {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return file.String()
}

var (
	rleGliders = []string{
		"\ufeff#N Glider\r\nx=3, y=3, rule=23/3\r\nbo$2bo$3o!\r\n",
		"Try this one:\n\n  x = 3, y = 3\n\u00a0 bob$\n  2bo$\n  3o!  found in 1969\n",
		"bo$2bo$3o",
		"#C no header\nbo$2b\no$3\no!",
		"\xff\xfeb\x00o\x00$\x002\x00b\x00o\x00$\x003\x00o\x00",
		zipped("x = 3, y = 3\n.A$2.A$3A!"),
		"x = 3, y = 3, rule = Tiny\nbo$2bo$3o!\nA remark\n@RULE Tiny\n@TABLE\nn_states:2\n0,1,0,0,0,1\n",
	}
	pictureGliders = []string{
		"!Name: Gr\xf6\xdfe\r.*\r..*\r***\r",
		".O.\n..O\nOOO",
		"```\n.O.\n..O\nOOO\n```",
		"#Life 1.05\n#P -1 -1\n.*\n\n..*\n***",
		"#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
	}
	macrocellGliders = []string{"[M2]\n.*$..*$***$\n4 0 0 0 1\n"}
	csvGliders       = []string{
		"My glider\n\nY;X;State\n0;1;1\n1;2;1\n;;\n2;0;1\n2;1;1\n2;2;1\n5;5;0\n",
		"1.0,0.0\n2.0,1.0\n0.0,2.0\n1.0,2.0\n2.0,2.0\n",
		",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
		"```\nx,y,Remarks\n1,0,nose\n2,1\n0,2,\n1,2\n2,2,tail\n```",
		"# x y\n1.000000e+00 0\n2 1\n0 2\n1 2\n2 2\n",
		"\"x\"\t\"y\"\n\"1\"\t\"0\"\n2\t1\n0\t2\n1\t2\n2\t2\n",
	}
)

func TestFilesAsPeopleHaveThem(t *testing.T) {
	for _, file := range slices.Concat(rleGliders, pictureGliders, macrocellGliders, csvGliders) {
		decodeGlider(t, file)
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	whole := zipped("x = 3, y = 3\nbo$2bo$3o!")
	for _, c := range []struct{ file, want string }{
		{"", "empty"},
		{"Dear diary", "no format"},
		{"x = 1, y = 1\n\no?o!", "line 3"},
		{"x = 1, y = 1\no/o!", "no z"},
		{"x = 1, y = 1\nyX!", "255"},
		{"x = 1, y = 1\n99999999999999999999o!", "limit"},
		{"#CXRLE Gen=99999999999999999999\nx = 1, y = 1\no!", "generation"},
		{"#MCell 4.2\n#GAME Neumann binary", `"Neumann binary" is not supported`},
		{"x,y\n1,2\n3,four\n", "line 3"},
		{"x,y\n1,2,3", "3 values"},
		{"x,y\n1,1.000", "1.000"},
		{"x,z\n1,2", "skips"},
		{"x,y,value\n1,2,3", "value"},
		{"a,b\n1,2", "neither"},
		{"x,y,state\n1,1,1\n1,1,2", "both"},
		{"x,y\n#N/A,1", "#N/A"},
		{"#REF!,1\n2,2", "#REF!"},
		{"[M2]\n4 1 0 0 0", "not been defined"},
		{"[M2]\n*$\n5 1 0 0 0", "level"},
		{whole[:len(whole)-6], "gzip"},
		{"VOX \x96\x00\x00\x00MAIN\x00\x00\x00\x00\xff\x00\x00\x00", "cut short"},
	} {
		_, err := patterns.Decode(strings.NewReader(c.file), 1<<20)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want an error with %q", c.file, err, c.want)
		}
	}
	longRun := "x = 1, y = 1\n99999999999999o!"
	manyRows := zipped("x = 1, y = 1\n" + strings.Repeat("o99$", 1e6))
	for _, bomb := range []string{longRun, manyRows} {
		if _, err := patterns.Decode(strings.NewReader(bomb), 1<<20); !errors.Is(err, space.ErrTooLarge) {
			t.Errorf("a bomb gave %v", err)
		}
	}
}

// fuzzFormats holds that no input panics, and that whatever is read survives a trip through RLE.
func fuzzFormats(f *testing.F, suffixes []string, more ...string) {
	for _, suffix := range suffixes {
		format, _ := patterns.FormatOf(suffix)
		var file bytes.Buffer
		p, _ := patterns.Decode(strings.NewReader("#N a\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"), space.NoLimit)
		_ = format.Encode(&file, p, min(format.MaxStates, 2+len(more)), space.NoLimit)
		f.Add(file.Bytes())
	}
	for _, text := range more {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := patterns.Decode(bytes.NewReader(file), 1<<18)
		if err != nil {
			return
		}
		cells, err := space.Collect(p.Cells, p.Dims, 1<<18)
		if err != nil || !(space.Box{}).Grow(6, 1<<59).Covers(cells.Bounds()) {
			return
		}
		var rle bytes.Buffer
		format, _ := patterns.FormatOf(".rle")
		p.Rule = ""
		if err := format.Encode(&rle, p, 256, space.NoLimit); err != nil {
			t.Fatal(err)
		}
		if again, err := patterns.Decode(&rle, space.NoLimit); err != nil || !cellsOf(t, again).Equal(cells) {
			t.Fatalf("the cells changed on the way through RLE: %v", err)
		}
	})
}

func FuzzRLE(f *testing.F) { fuzzFormats(f, []string{".rle", ".rle3"}, rleGliders...) }
func FuzzPictures(f *testing.F) {
	fuzzFormats(f, []string{".cells", ".lif", "_106.lif"}, pictureGliders...)
}
func FuzzMacrocell(f *testing.F) { fuzzFormats(f, []string{".mc"}, macrocellGliders...) }
func FuzzCSV(f *testing.F)       { fuzzFormats(f, []string{".csv"}, csvGliders...) }
func FuzzVox(f *testing.F)       { fuzzFormats(f, []string{".vox"}) }
func FuzzNpy(f *testing.F)       { fuzzFormats(f, []string{".npy"}) }

func FuzzCatalog(f *testing.F) {
	fuzzFormats(f, nil, "rule\tcode\nB3/S23\txq4_153\n", "Name,Code,Rule\na,xq4d3_66.996,\"B5/S4,5\"\n")
}

func FuzzCode(f *testing.F) {
	for _, code := range []string{"xq4_153", "xp30_w33z8kqrqk8zzzx33", "xq4d3_153.153", "xs2d6_1y01=1_-1"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		p, err := patterns.DecodeCode(code)
		if err != nil {
			return
		}
		var list []patterns.Cell
		for at, state := range cellsOf(t, p).All() {
			list = append(list, patterns.Cell{At: at, State: state})
		}
		again, err := patterns.DecodeCode(fmt.Sprintf("xs1d%d_%s", p.Dims, patterns.CodeBody(list)))
		if err != nil || !cellsOf(t, again).Equal(cellsOf(t, p)) {
			t.Fatalf("the cells changed on the way through a code: %v", err)
		}
	})
}
