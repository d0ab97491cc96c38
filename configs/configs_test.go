package configs_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func ExampleLoad() {
	config, _ := configs.Load("r-pentomino", configs.Overrides{})
	w, _ := config.NewWorld(world.Options{})
	if w.Step(context.Background(), 1103) == nil {
		fmt.Println(config.RuleName(), w.Population())
	}
	// Output: B3/S23 116
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loadText(text string) (*configs.Config, error) {
	return configs.Load("-", configs.Overrides{Stdin: strings.NewReader(text), MaxMemory: 64 << 20})
}

func run(config *configs.Config, n int64) *world.World {
	w := must(config.NewWorld(world.Options{}))
	return must(w, w.Step(context.Background(), n))
}

func cellsOf(w *world.World) *space.Cells {
	return must(space.Collect(w, w.Topology().Dims(), space.NoLimit))
}

func written(config *configs.Config, name string) string {
	var file strings.Builder
	must(config.Write(&file, name, space.NoLimit))
	return file.String()
}

func TestPresetsDoWhatTheyExpectAndSurviveBeingWritten(t *testing.T) {
	if len(configs.Presets()) < 30 {
		t.Errorf("there are %d presets", len(configs.Presets()))
	}
	for _, preset := range configs.Presets() {
		t.Run(preset.Key, func(t *testing.T) { checkPreset(t, must(configs.LoadEmbedded(preset.Key))) })
	}
}

func checkPreset(t *testing.T, config *configs.Config) {
	if len(config.Expect) == 0 || config.Credit == "" || config.Description == "" || len(config.Notes) > 0 {
		t.Fatalf("it lacks an [[expect]], a source or a description, or has notes %q", config.Notes)
	}
	const writtenAt, fewSteps = 3, 3
	want := config.Expect[0]
	w := run(config, writtenAt)
	defer w.Close()
	resumed := checkWrittenBack(t, config.At(w))

	// A rule may have cases that only a long run meets. Lenia has none: all its numbers bear on every step.
	resumedSteps := want.Generation - writtenAt
	if rules.IsContinuous(config.Rule) {
		resumedSteps = min(resumedSteps, fewSteps)
	}
	must(0, w.Step(t.Context(), resumedSteps))
	if !cellsOf(run(resumed, resumedSteps)).Equal(cellsOf(w)) {
		t.Error("once written, it goes another way")
	}
	must(0, w.Step(t.Context(), want.Generation-w.Generation()))
	if w.Population().Int64() != want.Population || want.Population == 0 {
		t.Errorf("its population is %v, want %d", w.Population(), want.Population)
	}
}

// checkWrittenBack holds that a config and a saved world both give a world back as it is, and returns one of them.
func checkWrittenBack(t *testing.T, config *configs.Config) (again *configs.Config) {
	dims := config.Topology.Dims()
	cells := must(space.Collect(config.Cells, dims, space.NoLimit))
	for _, name := range []string{"a.toml", "a.voxlife"} {
		again = must(loadText(written(config, name)))
		for what, isKept := range map[string]bool{
			"topology":    again.Topology == config.Topology,
			"rule":        rules.Equal(again.Rule, config.Rule),
			"rule's keys": again.Rule.Settings().TOML() == config.Rule.Settings().TOML(),
			"view":        again.View.Settings(dims).TOML() == config.View.Settings(dims).TOML(),
			"generation":  again.Generation == config.Generation,
			"cells":       must(space.Collect(again.Cells, dims, space.NoLimit)).Equal(cells),
		} {
			if !isKept {
				t.Errorf("%s does not keep the %s", name, what)
			}
		}
	}
	return again
}

func TestShowpiecesKeepMoving(t *testing.T) {
	for preset, generation := range map[string]int64{"cube": 1000, configs.DefaultPreset: 2 * 60 * 10} {
		config := must(configs.LoadEmbedded(preset))
		before, after, moved := cellsOf(run(config, generation)), cellsOf(run(config, generation+48)), int64(0)
		for p := range after.All() {
			if before.At(p) == 0 {
				moved++
			}
		}
		if moved < 100 {
			t.Errorf("%s moved only %d cells after generation %d", preset, moved, generation)
		}
	}
}

func TestTheGunDiesOnATorusAndLivesBetweenWalls(t *testing.T) {
	for preset, survives := range map[string]bool{"gun-torus": false, "gun-walls": true} {
		config := must(configs.LoadEmbedded(preset))
		gun := config.Cells.Bounds()
		if intact := run(config, 3000).Read(gun).Equal(run(config, 60).Read(gun)); intact != survives {
			t.Errorf("%s: the gun is intact: %v", preset, intact)
		}
	}
}

func TestEveryTopologyAndViewIsWrittenBack(t *testing.T) {
	const start = `name = "a \"b\" \u0007"
		[view]
		center = "-1000000000000.25, 3"
		slice = "z@4,x=-2"
		palette = ["#f00", "#00ff00"]
		[world]
	`
	for _, keys := range []string{
		`golly_grid = "K18*+1,14"`,
		`golly_grid = "S9"`,
		"min = [-3, '-inf']\nmax = [90, 'inf']\nboundary = 'mirror'",
		"size = [4, 5]\nboundary = ['flip-y', 'alive']",
	} {
		config := must(loadText(start + keys))
		again := must(loadText(config.TOML()))
		sameWorld := again.Topology == config.Topology && again.Name == config.Name
		sameView := again.View.Camera == config.View.Camera && again.View.Fraction[0] == 0.75
		if !sameWorld || !sameView || again.TOML() != config.TOML() {
			t.Errorf("this does not come back:\n%s", config.TOML())
		}
	}
}

func TestAConfigIsKnownByItsContentInEachFormOfTOML(t *testing.T) {
	for _, key := range [][2]string{
		{"world", "size = [8, 8]"}, {"rule", "notation = 'B2/S'"}, {"seed", "soup = 0.5"}, {"view", "yaw = 10"},
	} {
		want := must(loadText(fmt.Sprintf("[%s]\n%s", key[0], key[1]))).TOML()
		for _, form := range []string{"%s.%s", "%s = { %s }"} {
			text := fmt.Sprintf(form, key[0], key[1])
			if got, err := loadText(text); err != nil || got.TOML() != want {
				t.Errorf("%q does not read as its table does: %v", text, err)
			}
		}
	}
}

func TestWordsMatchInAnyLetterCase(t *testing.T) {
	const lower = `world = { min = [0, "-inf"], max = [9, "inf"] }
		rule = { states = ["soil", "tree"], next = "self" }
		view.hide = "none"`
	upper := strings.NewReplacer("inf", "INF", "none", "None").Replace(lower)
	if got, want := must(loadText(upper)).TOML(), must(loadText(lower)).TOML(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyAWorldThatHidesItsBackgroundSaysSo(t *testing.T) {
	for _, c := range []struct {
		rule, size string
		hides      bool
		header     string // how that of its RLE ends
	}{
		{rule: "B03/S23", hides: true, header: "B03/S23\n"},
		{rule: "B03/S23:T8,8", hides: true, header: "B03/S23:T8,8\n"},
		{rule: "B03/S23", size: "8x8", header: "B03/S23\n"},
		{rule: "B3/S23", size: "8x8", header: "B3/S23:T8,8\n"},
	} {
		config := must(configs.Load("glider", configs.Overrides{Rule: c.rule, Size: c.size}))
		saysSo := strings.Contains(strings.Join(config.Describe(), " "), "differ from the background")
		if rle := written(config, "a.rle"); saysSo != c.hides || !strings.Contains(rle, "rule = "+c.header) {
			t.Errorf("%+v: it is described as %q, and written as\n%s", c, config.Describe(), rle)
		}
	}
}

func TestErrorsGiveLineKeyAndRemedy(t *testing.T) {
	const (
		rows    = "[rule]\nkind = 'table'\ntransition = [\n  { from = 0, to = 1, when = { 1 = 3 } },\n"
		world8  = "[world]\nsize = [8, 8]\n"
		expects = "[[expect]]\ngeneration = 1\npopulation = 0\n\n[[expect]]\n"
	)
	for _, c := range []struct{ text, want string }{
		{world8 + "\n[rule]\nbirth = 3\nsuvive = 2", `:6: rule.suvive: unknown key; did you mean "survive"?`},
		{world8 + "[seed]\nsoup = 0.5\nsize = [9, 9]", ":5: seed.size: a soup of 9x9 does not fit"},
		{
			"[world]\nsize = [8, \"inf\"]\nboundary = \"alive\"",
			":3: world.boundary: an alive boundary needs every axis bounded",
		},
		{
			"[world]\ndimensions = 2\n[rule]\nnotation = \"4555\"",
			`:4: rule.notation: rule "4555": this notation is for 3D`,
		},
		{"[rule]\nbirth = 0\nsurvive = 1\nstates = 3", ":1: rule: birth on 0 with more than two states"},
		{"[rule]\nbirth = 3\nsurvive = 2\nneighborhood = \"more\"", `did you mean "moore"?`},
		{"[rule]\nsurvival = 3\nsurvive = 2", "is the same key"},
		{"[rule]\nnotation = \"Langtons-Hoops\"", "no Langtons-Hoops.rule"},
		{"[rule]\nnotation = “B3/S23”", "straight quotes"},
		{"name = \"a\"\nbirth = 3", ":2: birth: belongs in a table; write [rule]"},
		{"[wrold]\nsize = 8\n[rule]", `:1: wrold: unknown key; did you mean "world"?`},
		{rows + "  { from = 1, to = 2 },\n]", ":5: rule.transition (number 2).to: must be a whole number from 0 to 1"},
		{expects + "generation = -2", ":6: expect (number 2).generation"},
		{"[view]\npalette = \"magna\"", `:2: view.palette: "magna" is not known; did you mean "magma"?`},
		{"[seed]\nsoup = 0.3\npattern = \"glider\"", ":3: seed.pattern: does not go with soup"},
		{"[seed]\ncells = " + strings.Repeat("[", 99) + strings.Repeat("]", 99), "nesting"},
	} {
		if _, err := loadText(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q:\ngot  %v\nwant %s", c.text, err, c.want)
		}
	}
}

// These files were written by the first release, and must open in every later one.
func TestVersion1FilesOpen(t *testing.T) {
	config := must(configs.Load("testdata/version-1.voxlife", configs.Overrides{}))
	got := fmt.Sprint(config.Name, config.Generation, config.RuleName(), config.Topology,
		config.View.Yaw, config.View.Slices[1], run(config, 0).Population(), run(config, 5).Population())
	if want := "Fixture7B4/S4/C520x9xinf, mirror/flip-x 10 {true 2} 246 172"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	w := run(must(configs.Load("testdata/version-1-tree.voxlife", configs.Overrides{})), 30)
	if w.Generation() != 3e9+30 || w.Population().Int64() != 500000041 {
		t.Errorf("generation %d, population %v", w.Generation(), w.Population())
	}
}

func TestDamageToASavedWorldIsNeverMisread(t *testing.T) {
	file := must(os.ReadFile("testdata/version-1.voxlife"))
	want := written(must(loadText(string(file))), "a.voxlife")
	for i := range file {
		flipped := bytes.Clone(file)
		flipped[i] ^= 1 << (i % 8)
		if config, err := loadText(string(flipped)); err == nil && written(config, "a.voxlife") != want {
			t.Errorf("a flipped bit in byte %d gave another world", i)
		}
		if _, err := loadText(string(file[:i])); err == nil {
			t.Errorf("the first %d bytes loaded", i)
		}
	}
}

// BenchmarkSaved times a 512^3 soup against the program gzip -1 on the same bits.
func BenchmarkSaved(b *testing.B) {
	density := 0.3
	config := must(configs.Load("", configs.Overrides{Rule: "4555", Size: "512x512x512", Soup: &density}))
	w := run(config, 0)
	timed := func(work func()) float64 {
		began := time.Now()
		work()
		return time.Since(began).Seconds()
	}
	for b.Loop() {
		var file string
		zip := exec.Command("gzip", "-1")
		words := w.Read(w.Topology().Box()).Plane(0).Words
		zip.Stdin = bytes.NewReader(must(binary.Append(nil, binary.LittleEndian, words)))
		baseline := timed(func() { must(zip.Output()) })
		b.ReportMetric(timed(func() { file = written(config.At(w), "a.voxlife") })/baseline, "save/gzip")
		b.ReportMetric(timed(func() { run(must(loadText(file)), 0) })/baseline, "load/gzip")
	}
}

func TestAPastedConfigReadsAsACleanOne(t *testing.T) {
	const pasted = "```toml\r\n[rule]\r\nBirth =\u00a0[3, 6]\r\nsurvival = \"2, 3\"\r\n```"
	if got := must(loadText(pasted)).RuleName(); got != "B36/S23" {
		t.Errorf("the rule is %s", got)
	}
}
