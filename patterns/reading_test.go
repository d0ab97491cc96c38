package patterns_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

const gliderRuns = "bo$2bo$3o!"

func mustDecode(t *testing.T, file string) *patterns.Pattern {
	t.Helper()
	p, err := patterns.Decode(strings.NewReader(file), space.NoLimit)
	if err != nil {
		t.Fatalf("%.80q: %v", file, err)
	}
	return p
}

// decodeGlider fails unless the file holds a flat glider.
func decodeGlider(t *testing.T, file string) *patterns.Pattern {
	t.Helper()
	p := mustDecode(t, file)
	if p.Dims != 2 || !atOrigin(cellsOf(t, p)).Equal(cellsOf(t, mustDecode(t, gliderRuns))) {
		t.Errorf("%.80q does not read as a flat glider", file)
	}
	return p
}

func TestPlainTextInEveryEncoding(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("Größe 😀\r\n")
		return text
	}
	ascii := strings.Repeat("o", 300_000)
	accents := "o" + strings.Repeat("é€", 5000) // some lie across the ends of buffers
	for name, test := range map[string]struct{ file, want string }{
		"empty":             {"", ""},
		"UTF-8":             {"Größe", "Größe"},
		"UTF-8 with a mark": {"\ufeffGröße", "Größe"},
		"UTF-16LE":          {utf16(unicode.LittleEndian), "Größe 😀\n"},
		"UTF-16BE":          {utf16(unicode.BigEndian), "Größe 😀\n"},
		"Windows-1252":      {"\x93Gr\xf6\xdfe\x94 \x80 caf\xe9", "“Größe” € café"},
		"both":              {"Größe\nGr\xf6\xdfe\nGröße", "Größe\nGröße\nGröße"},
		"late UTF-8":        {ascii + "é", ascii + "é"},
		"late Windows-1252": {ascii + "\xe9" + ascii, ascii + "é" + ascii},
		"long UTF-8":        {accents, accents},
		"an HTML tag":       {`<meta charset="koi8-r"> é`, `<meta charset="koi8-r"> é`},
		"line ends":         {"a\rb\r\nc\n\r\rd", "a\nb\nc\n\n\nd"},
	} {
		whole := strings.NewReader(test.file)
		bytewise := iotest.OneByteReader(strings.NewReader(test.file))
		for _, r := range []io.Reader{whole, bytewise} {
			got, err := io.ReadAll(patterns.PlainText(r))
			if err != nil || string(got) != test.want {
				t.Errorf("%s: got %.40q, %v; want %.40q", name, got, err, test.want)
			}
		}
	}
}

func TestGzipHeaderMayHaveALatin1Name(t *testing.T) {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	w.Name = "Größe.rle"
	_, _ = w.Write([]byte(gliderRuns))
	_ = w.Close()
	decodeGlider(t, file.String())
}

func TestTheWholeRuleIsHandedOver(t *testing.T) {
	rules := []string{"Life without Death", "Day & Night", "Brian's Brain", "4 5 5 5", "B3/S23:T9,9", "MAPAB+/cd=="}
	for _, rule := range rules {
		for _, form := range []string{
			"x = 3, y = 3, rule = RULE\n" + gliderRuns,
			"x=3,y=3,Rule=RULE, h=-1, v=0\n" + gliderRuns,
			"x = 3, rule = RULE, y = 3,\n" + gliderRuns,
			"x = 3, y = 3, rule = RULE (a remark)\n" + gliderRuns,
			"x = 3, y = 3, rule = RULE # a remark\n" + gliderRuns,
			"x = 3, y = 3, rule = RULE bo$2bo $3o!",
			"#r RULE\nx = 3, y = 3\n" + gliderRuns,
			"#r\tRULE\nx = 3, y = 3\n" + gliderRuns,
			"x\u00a0=\u00a03, y = 3,\u00a0rule\u00a0=\u00a0RULE\n" + gliderRuns,
			"```\n[M2]\n#R\u00a0RULE\n.*$..*$***$\n4 0 0 0 1\n```",
			"#Life 1.05\n#R RULE\n.*\n..*\n***",
			"[M2]\n#R RULE\n.*$..*$***$\n4 0 0 0 1",
			"rule: RULE\n1 0\n2 1\n0 2\n1 2\n2 2",
			"# Rule = RULE\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2",
			"rule;\"RULE\";\nx;y\n1;0\n2;1\n0;2\n1;2\n2;2",
		} {
			file := strings.Replace(form, "RULE", rule, 1)
			if got := decodeGlider(t, file).Rule; got != rule {
				t.Errorf("%q has the rule %q", file, got)
			}
		}
	}
	for file, want := range map[string]string{
		"3D version=1\nx=1 y=1 z=1 rule=Life 4555\no!":          "Life 4555",
		"x = 1, y = 1, rule = R5, C0, M1, S3..5, B3..4, NM\no!": "R5,C0,M1,S3..5,B3..4,NM",
	} {
		if got := mustDecode(t, file).Rule; got != want {
			t.Errorf("%q has the rule %q", file, got)
		}
	}
}

func TestARuleFileAfterTheCellsIsKept(t *testing.T) {
	const rle = "x = 3, y = 3, rule = Tiny\n" + gliderRuns + "\nA remark\n"
	for _, heading := range []string{"@RULE", "@Rule", "@rule"} {
		want := heading + " Tiny\n@TREE\nnum_states=2\n"
		if p := decodeGlider(t, "```\n"+rle+want+"```\n"); p.RuleText != want || p.LinesBeforeRule != 4 {
			t.Errorf("%s: after line %d, the rule is %q", heading, p.LinesBeforeRule, p.RuleText)
		}
	}
}

func TestCommentsMayLieAmongTheRuns(t *testing.T) {
	decodeGlider(t, "x = 3, y = 3\nbo$\n\t#C indented\n#```\n2bo$3o!")
}

func TestRLE3KeysMatchInAnyCase(t *testing.T) {
	p := mustDecode(t, "3D Version=1 Size=10 POS=6,5,4 Gen=7\nx=1 y=1 z=1\no!")
	if p.Topology.Axis(0).Size() != 10 || p.Generation != 7 || spellCells(t, p) != "1,0,-1=1" {
		t.Errorf("got %s in %v, at generation %d", spellCells(t, p), p.Topology, p.Generation)
	}
}

func TestOnlyAxesSetTheDimension(t *testing.T) {
	for header, want := range map[string]struct{ dims, notes int }{
		"x=6, y=3, h=-3, v=0":         {2, 1},
		"x = 6, y = 3, w = 6, h = 3":  {2, 1},
		"x=6, y=3, z=1, v=0":          {3, 1},
		"x=6 y=3 z=1 w=1 v=1":         {5, 0},
		"X = 6; Y = 3":                {2, 0},
		"x = 6,\u00a0y\u00a0=\u00a03": {2, 0},
	} {
		if p := mustDecode(t, header+"\no!"); p.Dims != want.dims || len(p.Notes) != want.notes {
			t.Errorf("%q has %d axes and the notes %q", header, p.Dims, p.Notes)
		}
	}
}

func TestOldFormats(t *testing.T) {
	for _, file := range []string{
		"#Life 1.05\n#N\n1 0\n2 1\n0 2\n1 2\n2 2\n",
		"#Life 1.05\n#P -1 -1\n.*\n..*\n-1 1\n0 1\n1 1\n",
		"#Life 1.06\n#P 0 0\n.*\n..*\n***\n",
		"! \"g\" (cells 5 length 3 width 3 generation 0)\n1k1h@!\n.O\n2.O\nOOO\n",
		"!\n11.O\n12.O\n10.3O\n",
	} {
		decodeGlider(t, file)
	}
}

func TestLinesAboveACellListAreUnderstoodOrNoted(t *testing.T) {
	const rows = "1,0\n2,1\n0,2\n1,2\n2,2\n"
	p := decodeGlider(t, "sep=,\nName: Glider\nauthor = R. Guy\n# generation: 1,200\nx,y\n"+rows)
	if p.Name != "Glider" || p.Author != "R. Guy" || p.Generation != 1200 || p.Notes != nil || p.Comments != nil {
		t.Errorf("got %+v", p)
	}
	for head, want := range map[string]string{
		"size: 20\n":             `the line "size: 20"`,
		"generation: the last\n": `the line "generation: the last"`,
		"Title\n\n# more\nx,y\n": `2 lines above them, from "Title"`,
	} {
		if p := decodeGlider(t, head+rows); len(p.Notes) != 1 || !strings.Contains(p.Notes[0], want) {
			t.Errorf("%q has the notes %q, want %s", head, p.Notes, want)
		}
	}
}

func TestNearMissesAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		"@RULE Tiny\n\n@TREE\nnum_states=2\n1 0 1\n2 0 0\n":     "rule file",
		"# A remark\n@RULE Tiny\nTry this:\nx = 1, y = 1\no!\n": "rule file",
		"By someone\nnum_states=2\nnum_nodes=2\n1 0 1\n2 0 0\n": "rule file",
		"n_states:2\nneighborhood:vonNeumann\n0,1,0,0,0,1\n":    "rule file",
		"#Life 1.05\n1 2 3\n":             "an x and a y",
		"!\n0110\n":                       "not a cell",
		"!\nO12\n":                        "no cell after",
		"!\nO\n1k1h@!\nO\n":               "line 3",
		"!\n99999999999999999999O\n":      "limit",
		"!\n9999999999999O\n":             "memory",
		"[M2]\n*$\n#SECTION\n4 1 0 0 0\n": "#SECTION",
		"[M2]\n*$\n#SECTION\n":            "cut short",
	} {
		_, err := patterns.Decode(strings.NewReader(file), 1<<20)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", file, err, want)
		}
	}
	decodeGlider(t, "x = 3, y = 3\n"+gliderRuns+"\n@RULE Tiny\n@TREE\nnum_states=2\n")
}

func voxInts(numbers ...int32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return string(data)
}

func voxChunk(name string, fields ...string) string {
	content := strings.Join(fields, "")
	return name + voxInts(int32(len(content)), 0) + content
}

func voxDict(key, value string) string {
	return voxInts(1, int32(len(key))) + key + voxInts(int32(len(value))) + value
}

func TestHiddenPartsOfASceneAreLeftOut(t *testing.T) {
	// The scene has a voxel of color 1 on layer 0, and one of color 2 on layer 1.
	// hidden names the layers and nodes to hide.
	scene := func(hidden ...string) string {
		attributes := func(name string) string {
			if slices.Contains(hidden, name) {
				return voxDict("_hidden", "1")
			}
			return voxDict("_hidden", "0")
		}
		size := voxChunk("SIZE", voxInts(1, 1, 1))
		chunks := size + voxChunk("XYZI", voxInts(1, 1<<24)) + size + voxChunk("XYZI", voxInts(1, 2<<24)) +
			voxChunk("nTRN", voxInts(0, 0, 1, -1, -1, 1, 0)) +
			voxChunk("nGRP", voxInts(1), attributes("group"), voxInts(2, 2, 4)) +
			voxChunk("nTRN", voxInts(2), attributes("first"), voxInts(3, -1, 0, 1, 0)) +
			voxChunk("nSHP", voxInts(3, 0, 1, 0, 0)) +
			voxChunk("nTRN", voxInts(4, 0, 5, -1, 1, 1), voxDict("_t", "5 0 0")) +
			voxChunk("nSHP", voxInts(5, 0, 1, 1, 0)) +
			voxChunk("LAYR", voxInts(0), attributes("layer 0"), voxInts(-1)) +
			voxChunk("LAYR", voxInts(1), attributes("layer 1"), voxInts(-1))
		return "VOX " + voxInts(150) + "MAIN" + voxInts(0, int32(len(chunks))) + chunks
	}
	shown := map[string][]uint8{"": {1, 2}, "layer 0": {2}, "layer 1": {1}, "first": {2}, "group": nil}
	for hidden, want := range shown {
		p := mustDecode(t, scene(hidden))
		var colors []uint8
		for _, color := range cellsOf(t, p).All() {
			colors = append(colors, color)
		}
		if noted := len(p.Notes) > 0; !slices.Equal(colors, want) || noted != (hidden != "") {
			t.Errorf("hiding %q leaves the colors %v, with the notes %q", hidden, colors, p.Notes)
		}
	}
}
