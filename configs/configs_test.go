package configs_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"fmt"
	"io"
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
		config := must(configs.LoadEmbedded(preset.Key))
		if len(config.Expect) == 0 || config.Credit == "" || config.Description == "" || len(config.Notes) > 0 {
			t.Fatalf("%s lacks an [[expect]], a source or a description, or has notes %q", preset.Key, config.Notes)
		}
		want := config.Expect[0]
		w := run(config, want.Generation)
		if w.Population().Int64() != want.Population || want.Population == 0 {
			t.Errorf("%s has population %v, want %d", preset.Key, w.Population(), want.Population)
		}
		for _, name := range []string{"a.toml", "a.voxlife"} {
			again := must(loadText(written(config.At(run(config, 3)), name)))
			dims := config.Topology.Dims()
			if again.Topology != config.Topology || !rules.Equal(again.Rule, config.Rule) || again.View.Settings(dims).TOML() != config.View.Settings(dims).TOML() ||
				!cellsOf(run(again, want.Generation-3)).Equal(cellsOf(w)) {
				t.Errorf("%s does not resume from %s", preset.Key, name)
			}
		}
	}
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
	for _, keys := range []string{
		`golly_grid = "K18*+1,14"`, `golly_grid = "S9"`, "min = [-3, \"-inf\"]\nmax = [90, \"inf\"]\nboundary = \"mirror\"", "size = [4, 5]\nboundary = [\"flip-y\", \"alive\"]",
	} {
		config := must(loadText("name = \"a \\\"b\\\" \\u0007\"\n[world]\n" + keys + "\n[view]\ncenter = \"-1000000000000.25, 3\"\nslice = \"z@4,x=-2\"\npalette = [\"#f00\", \"#00ff00\"]"))
		again := must(loadText(config.TOML()))
		if again.Topology != config.Topology || again.Name != config.Name || again.TOML() != config.TOML() || again.View.Camera != config.View.Camera || again.View.Fraction[0] != 0.75 {
			t.Errorf("this does not come back:\n%s", config.TOML())
		}
	}
}

func TestErrorsGiveLineKeyAndRemedy(t *testing.T) {
	const rows = "[rule]\nkind = \"table\"\ntransition = [\n  { from = 0, to = 1, when = { 1 = 3 } },\n"
	for text, want := range map[string]string{
		"[world]\nsize = [8, 8]\n\n[rule]\nbirth = 3\nsuvive = 2":                   `:6: rule.suvive: unknown key; did you mean "survive"?`,
		"[world]\nsize = [8, 8]\n[seed]\nsoup = 0.5\nsize = [9, 9]":                 ":5: seed.size: a soup of 9x9 does not fit",
		"[world]\nsize = [8, \"inf\"]\nboundary = \"alive\"":                        ":3: world.boundary: an alive boundary needs every axis bounded",
		"[world]\ndimensions = 2\n[rule]\nnotation = \"4555\"":                      ":4: rule.notation: rule \"4555\": this notation is for 3D",
		"[rule]\nbirth = 0\nsurvive = 1\nstates = 3":                                ":1: rule: birth on 0 with more than two states",
		"[rule]\nbirth = 3\nsurvive = 2\nneighborhood = \"more\"":                   `did you mean "moore"?`,
		"[rule]\nsurvival = 3\nsurvive = 2":                                         "is the same key",
		"[rule]\nnotation = \"Langtons-Hoops\"":                                     "no Langtons-Hoops.rule",
		"[rule]\nnotation = “B3/S23”":                                               "straight quotes",
		"name = \"a\"\nbirth = 3":                                                   ":2: birth: belongs in a table; write [rule]",
		"[wrold]\nsize = 8\n[rule]":                                                 `:1: wrold: unknown key; did you mean "world"?`,
		rows + "  { from = 1, to = 2 },\n]":                                         ":5: rule.transition (number 2).to: must be a whole number from 0 to 1",
		"[[expect]]\ngeneration = 1\npopulation = 0\n\n[[expect]]\ngeneration = -2": ":6: expect (number 2).generation",
		"[view]\npalette = \"magna\"":                                               `:2: view.palette: "magna" is not known; did you mean "magma"?`,
		"[seed]\nsoup = 0.3\npattern = \"glider\"":                                  ":3: seed.pattern: does not go with soup",
		"[seed]\ncells = " + strings.Repeat("[", 99) + strings.Repeat("]", 99):      "nesting",
	} {
		if _, err := loadText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\ngot  %v\nwant %s", text, err, want)
		}
	}
}

// These files were written by the first release, and must open in every later one.
func TestVersion1FilesOpen(t *testing.T) {
	config := must(configs.Load("testdata/version-1.voxlife", configs.Overrides{}))
	got := fmt.Sprint(config.Name, config.Generation, config.RuleName(), config.Topology, config.View.Yaw, config.View.Slices[1], run(config, 0).Population(), run(config, 5).Population())
	if want := "Fixture7B4/S4/C520x9xinf, mirror/flip-x 10 {true 2} 246 172"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if w := run(must(configs.Load("testdata/version-1-tree.voxlife", configs.Overrides{})), 30); w.Generation() != 3e9+30 || w.Population().Int64() != 500000041 {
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

func fuzzLoad(t *testing.T, file []byte) {
	config, err := configs.Load("-", configs.Overrides{Stdin: bytes.NewReader(file), MaxMemory: 1 << 20})
	if err != nil {
		return
	}
	if again, err := loadText(config.TOML()); err != nil || again.Topology != config.Topology || !rules.Equal(again.Rule, config.Rule) {
		t.Fatalf("%v on reading back:\n%s", err, config.TOML())
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if w, err := config.NewWorld(world.Options{MaxMemory: 1 << 20, Threads: 1}); err == nil && config.Rule.Reach() < 4 {
		_ = w.Step(ctx, 2) // any error will do, but no panic
	}
}

func FuzzConfig(f *testing.F) {
	for _, preset := range configs.Presets() {
		if len(preset.Text) < 1000 {
			f.Add([]byte(preset.Text))
		}
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if !bytes.Contains(file, []byte("/dev")) { // a seed's path must not lead to a device
			fuzzLoad(t, file)
		}
	})
}

// FuzzSaved compresses its input, so that it reaches what lies behind the checksum.
func FuzzSaved(f *testing.F) {
	const headBytes = 16
	var head []byte
	for _, name := range []string{"version-1", "version-1-tree"} {
		file := must(os.ReadFile("testdata/" + name + ".voxlife"))
		head = file[:headBytes:headBytes]
		f.Add(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file[headBytes:]))))))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		file := bytes.NewBuffer(head)
		zipper := must(gzip.NewWriterLevel(file, gzip.NoCompression))
		must(zipper.Write(body))
		must(0, zipper.Close())
		fuzzLoad(t, file.Bytes())
	})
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
		zip.Stdin = bytes.NewReader(must(binary.Append(nil, binary.LittleEndian, w.Read(w.Topology().Box()).Plane(0).Words)))
		baseline := timed(func() { must(zip.Output()) })
		b.ReportMetric(timed(func() { file = written(config.At(w), "a.voxlife") })/baseline, "save/gzip")
		b.ReportMetric(timed(func() { run(must(loadText(file)), 0) })/baseline, "load/gzip")
	}
}

func TestAPastedConfigReadsAsACleanOne(t *testing.T) {
	if got := must(loadText("```toml\r\n[rule]\r\nBirth =\u00a0[3, 6]\r\nsurvival = \"2, 3\"\r\n```")).RuleName(); got != "B36/S23" {
		t.Errorf("the rule is %s", got)
	}
}
