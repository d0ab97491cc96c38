package configs_test

import (
	"bytes"
	"errors"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

const (
	fading   = "rule = { birth = 3, survive = '2-3', states = 6 }\n"
	fading3D = "world.dimensions = 3\n" + fading
)

func loadWith(text string, flags configs.Overrides) *configs.Config {
	flags.Stdin = strings.NewReader(text)
	return must(configs.Load("-", flags))
}

func startOf(config *configs.Config) *space.Cells { return cellsOf(run(config, 0)) }

func seedOf(text string) *space.Cells { return startOf(must(loadText(text))) }

func TestPartsAreStatedAdvancedTurnedMovedAndLaidInOrder(t *testing.T) {
	got := maps.Collect(seedOf(fading + `seed = [
		{ cells = [[0, 0], [1, 0], [2, 0], [9, 9]] },
		{ cells = [[1, 0], [3, 1]], state = 4, turn = "y,-x", at = [0, 1] },
		{ cells = [[7, 0]], state = 2, advance = 2, at = [1] },
		{ cells = [[9, 9], [50, 50]], state = 0 },
	]`).All())
	want := map[space.Point]uint8{{0, 0}: 4, {1, 0}: 1, {2, 0}: 1, {1, -2}: 4, {8, 0}: 4}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAdvanceUsesOpenSpaceIfTheRuleAllows(t *testing.T) {
	// On this torus the glider would have wrapped round.
	open := seedOf("world.size = [8, 8]\nseed = { pattern = 'glider', advance = 40, at = [-10, -10] }")
	if !open.Equal(seedOf("world.size = [8, 8]\nseed.pattern = 'glider'")) {
		t.Error("a glider did not advance in open space")
	}
	const fillsSpace = "world.size = [20, 20]\nrule.notation = 'B03/S23'\nseed.soup = 0.4\n"
	config := must(loadText(fillsSpace + "seed.advance = 21"))
	if config.Generation != 0 || !startOf(config).Equal(cellsOf(run(must(loadText(fillsSpace)), 21))) {
		t.Error("a rule with birth on 0 did not advance in its own world")
	}
}

func TestSoupPartsDifferUnlessTheyShareANumber(t *testing.T) {
	const parts = `seed = [
		{ soup = 0.5, size = [16, 16] },
		{ soup = 0.5, size = [16, 16], at = [100, 0], random = 1 },
		{ soup = 0.5, size = [16, 16], at = [200, 0] },
		{ soup = 0.5, size = [16, 16], at = [300, 0], random = 1 },
	]`
	for seed, numbers := range map[*int64][]int64{nil: {2, 1, 3, 1}, new(int64(50)): {50, 49, 51, 49}} {
		w := run(loadWith(parts, configs.Overrides{Seed: seed}), 0)
		for i, number := range numbers {
			want := space.NewGrid(space.BoxOfSize(space.Point{100*int64(i) - 8, -8}, 16, 16))
			space.Soup{Box: want.Box(), Density: 0.5, Seed: number}.Read(want)
			if !w.Read(want.Box()).Equal(want) {
				t.Errorf("part %d is not soup %d", i+1, number)
			}
		}
	}
}

func TestFlagsChangeOneSoupAndReplaceAnyOtherSeed(t *testing.T) {
	const ball = "[seed]\nsoup = 0.4\nsize = [9, 9, 9]\nshape = 'ball'\nat = [5, 0, 0]\n"
	const two = "seed = [{ soup = 1, size = [5, 5, 5], shape = 'ball' }, { pattern = 'glider', at = [9, 9] }]"
	for _, c := range []struct {
		seed  string
		flags configs.Overrides
		same  string
	}{
		{ball, configs.Overrides{Symmetry: "Cubic", SoupStates: "2..4"},
			ball + "symmetry = 'cubic'\nstates = [2, '3-4']"},
		{ball + "state = 5", configs.Overrides{SoupStates: "2"}, ball + "state = 2"},
		{ball, configs.Overrides{SoupThickness: new(int64(2))}, ball + "thickness = 2"},
		{ball, configs.Overrides{Pattern: "acorn"}, "seed.pattern = 'acorn'"},
		{two, configs.Overrides{Pattern: "acorn"}, "seed.pattern = 'acorn'"},
		{two, configs.Overrides{Soup: new(0.2)}, "seed.soup = 0.2"},
		{"seed = { pattern = 'glider', at = [9, 9] }", configs.Overrides{SoupShape: "ball"},
			"seed = { soup = 0.3, shape = 'ball' }"},
	} {
		if !startOf(loadWith(fading3D+c.seed, c.flags)).Equal(seedOf(fading3D + c.same)) {
			t.Errorf("%s\nwith %+v is not\n%s", c.seed, c.flags, c.same)
		}
	}
}

func TestASymmetricSoupWithNoSizeIsCutToSuit(t *testing.T) {
	config := must(loadText("world.size = [20, 12, 'inf']\nseed = { soup = 1, symmetry = 'cubic' }"))
	if size := config.Cells.Bounds().Size(); size != (space.Point{12, 12, 12, 1, 1, 1}) {
		t.Errorf("its size is %v", size)
	}
	if flat := config.Soup.In(space.Infinite(2)); flat.Symmetry != space.NoSymmetry || flat.Box.Volume() != 32*32 {
		t.Errorf("in 2D it is %+v", flat)
	}
}

func TestSeedsAreWrittenBackAsTheirKeys(t *testing.T) {
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "part.rle"), []byte("x = 3, y = 2\n2AC$.B!"), 0o600))
	for _, seed := range []string{
		"seed = { soup = 0.5, shape = 'ball', thickness = 3, symmetry = 'mirror3', states = '1,3-5', random = -4 }",
		"seed = { soup = 0.5, size = [9, 4], turn = 'z,x,-y', state = 3 }",
		`seed = [
			{ soup = 0.4, size = [8, 8, 8], advance = 2 },
			{ soup = 0.4, size = [8, 8, 8], at = [9, 0, 0] },
			{ pattern = "part.rle", turn = "-y,x", at = [-9] },
			{ pattern = "glider", advance = 3, at = [0, 9, 2] },
			{ cells = [[0, 0, 0, 5], [1, 1, 1]] },
			{ cells = [] },
			{ soup = 1, size = [2, 99, 2], state = 0 },
		]`,
	} {
		path := filepath.Join(dir, "seed.toml")
		must(0, os.WriteFile(path, []byte("world = { min = [-20, -15, -9], max = [30, 15, 9] }\n"+fading+seed), 0o600))
		config := must(configs.Load(path, configs.Overrides{Seed: new(int64(7))}))
		text := written(config, "a.toml")
		again := must(loadText(text))
		if !again.HasRecipe() || written(again, "a.toml") != text || !startOf(again).Equal(startOf(config)) {
			t.Errorf("%s\nis written as\n%s", seed, text)
		}
		saved := must(loadText(written(config.At(run(config, 0)), "a.voxlife")))
		if !startOf(saved).Equal(startOf(config)) || saved.Soup.In(saved.Topology) != config.Soup.In(config.Topology) {
			t.Errorf("%s\ndoes not come back from a saved world", seed)
		}
	}
}

func TestARecipeThatNoLongerMakesTheCellsIsNotWritten(t *testing.T) {
	advanced := must(loadText("seed = { pattern = 'r-pentomino', advance = 30 }"))
	advanced.Rule, _, _ = rules.Parse("B36/S125", 2)
	moved := must(loadText("seed.soup = 0.5"))
	moved.Cells = space.Soup{Box: space.BoxOfSize(space.Point{40, 3}, 9, 6), Density: 0.7, Seed: 9}
	for _, config := range []*configs.Config{advanced, moved} {
		if text := written(config, "a.toml"); !seedOf(text).Equal(startOf(config)) {
			t.Errorf("other cells come of\n%s", text)
		}
	}
}

func TestAPictureOfALargeWorldCarriesItsParts(t *testing.T) {
	config := must(loadText(fading + `seed = [
		{ soup = 0.8, size = [2200, 2200], states = "1-5" },
		{ rle = "3o!", at = [2000, 0] },
	]`))
	var picture bytes.Buffer
	must(0, config.WritePNG(&picture, image.NewGray(image.Rect(0, 0, 1, 1)), config))
	if again := must(loadText(picture.String())); !again.HasRecipe() || again.TOML() != config.TOML() {
		t.Errorf("it carries\n%s", again.TOML())
	}
}

func TestSeedsAreDescribed(t *testing.T) {
	got := must(loadText(fading + `seed = [
		{ soup = 0.25, size = [9, 9], shape = "ball", thickness = 2, symmetry = "rotate4", states = "1-3" },
		{ pattern = "glider", state = 2, advance = 1, turn = "-y,x", at = [4, 0] },
	]`)).Describe()
	want := []string{
		"It starts from 2 parts, each laid over those before it.",
		"Part 1 is a 9x9 ball of random cells, 25% of them alive, hollow within a wall 2 thick, " +
			"the same after a quarter turn, drawn evenly from the states 1-3.",
		"Part 2 is the pattern glider, put in state 2, advanced 1 generation, turned to (-y, x) and moved by (4, 0).",
	}
	if !slices.Equal(got[len(got)-len(want):], want) {
		t.Errorf("got %q", got)
	}
}

func TestABadPartIsRefusedAtItsKey(t *testing.T) {
	const glider, soup = "pattern = 'glider'\n", "soup = 0.5\n"
	for keys, want := range map[string]string{
		"":                                         ":4: seed (number 2).soup: is missing",
		"\npattern = 'glidr'":                      `:6: seed (number 2).pattern: "glidr" is no file`,
		"pattern = ''":                             ":5: seed (number 2).pattern: is empty",
		"rle = 'AC!'":                              "rle: a cell is in state 3",
		"pattern = '4555-glider'":                  "pattern: does not fit",
		glider + "shape = 'ball'":                  ":6: seed (number 2).shape: is only for a soup",
		glider + "random = 2":                      "random: is only for a soup",
		glider + "turn = 'x,x'":                    "turn: must name each of x, y once",
		glider + "turn = 90":                       `turn: "90" is not an axis`,
		glider + "turn = 'z,y,x'":                  "turn: names 3 axes, and the world has 2",
		glider + "at = [1, 2, 3]":                  "at: has 3 entries",
		glider + "at = [0, 19]":                    "at: the part does not fit in the world (infx40",
		glider + "at = [2305843009213693951]":      "at: takes the part past the last coordinate",
		glider + "at = [-9223372036854775808]":     "at: must be a whole number for each axis",
		glider + "advance = 10001":                 "advance: must be a whole number from 0 to 10000",
		glider + "advance = 400":                   "advance: the part does not fit",
		glider + "state = 2":                       "state: the rule has only the states 0 to 1, not 2",
		glider + "state = '0-1'":                   "state: must be one state",
		glider + "state = 0\nadvance = 1":          "state: 0 erases",
		soup + "size = [9, 41]":                    "size: a soup of 9x41 does not fit",
		soup + "thickness = 0":                     "thickness: must be a whole number from 1",
		soup + "symmetry = 'cubic'":                "symmetry: the symmetry cubic needs three axes",
		soup + "size = [4, 5]\nsymmetry ='square'": "symmetry: the symmetry square needs a soup as high as it is wide",
		soup + "states = '0-1'":                    "states: 0 is the dead state",
		soup + "states = '1-0'":                    "states: the range 1-0 runs backwards",
		soup + "states = []":                       "states: names no state",
		soup + "states = 1\nstate = 1":             "state: does not go with states",
	} {
		_, err := loadText("world.size = ['inf', 40]\n[[seed]]\n" + glider + "[[seed]]\n" + keys)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v\nwant %s", keys, err, want)
		}
	}
}

func TestSeedsKeepWithinTheirLimits(t *testing.T) {
	const vast = "{ soup = 0.5, size = [1e12, 1e12], shape = 'ball', thickness = 1"
	for _, seed := range []string{vast + " }", vast + ", advance = 1 }", "[{ cells = [[0, 0]] }, " + vast + " }]"} {
		config, err := loadText("seed = " + seed)
		if err == nil {
			_, err = config.NewWorld(world.Options{MaxMemory: 1 << 30})
		}
		if !errors.Is(err, space.ErrTooLarge) || !strings.Contains(err.Error(), "iB, over") {
			t.Errorf("%s is not refused by its estimate: %v", seed, err)
		}
	}
	for text, want := range map[string]string{
		"world.size = [999, 999]\nrule.notation = 'B0/S'\nseed = { soup = 0.5, advance = 300 }": "the limit of 2^28",
		"rule.notation = 'B2/S'\nseed = { soup = 0.5, advance = 9999 }":                         "the limit of 2^28",
		strings.Repeat("[[seed]]\ncells = []\n", 1001):                                          "the limit of 1000",
	} {
		if _, err := loadText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s\ngot %v\nwant %s", text, err, want)
		}
	}
}
