package configs_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
)

// fuzzMemory is small, so that no input is slow. The worlds of most presets do not fit in it.
const fuzzMemory = 1 << 20

const tinyRuleFile = `@RULE Tiny
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
0,1,0,0,a,1
1,a,0,0,0,2
@COLORS
1 255 0 0
`

// smallSources has a world for each family of rules and each kind of seed, and the keys of the view.
var smallSources = []string{
	`world = { size = [12, 10], boundary = "dead" }
	seed = { soup = 0.5, states = ["tree", "fire"] }
	view = { hide = ["fire"], glow = "tree", opacity = [0.5, 1], colors = ["#fc0", "#35f"] }
	[rule]
	states = ["soil", "tree", "fire"]
	params = { growth = 0.2 }
	next = '''
	if self == fire { soil }
	else { neighbors(fire) > 0 or at(0, -1) == x % 2 ? fire : chance(growth) }
	'''`,

	`world.size = [8, 6]
	rule = { kind = "block", table = [0, 8, 4, 3, 2, 5, 9, 7, 1, 6, 10, 11, 12, 13, 14, 15] }
	seed.rle = "2o$bo!"`,

	`world.size = [12, 10]
	rule = { kind = "lenia", radius = 3, peaks = [1, 0.5], mu = 0.25, sigma = 0.05, steps = 10, core = "step" }
	seed = { soup = 0.5, shape = "ball", size = [6, 6] }`,

	`rule.notation = "B3/S23/C4"
	seed = [
		{ soup = 0.5, size = [8, 8], symmetry = "mirror2", thickness = 2, states = "1-2", at = [-9, 0] },
		{ pattern = "glider", turn = "y,-x", advance = 2, state = 1 },
		{ cells = [[0, 0], [1, 0]], state = 0 },
	]`,

	`world.size = [6, 6, 6]
	rule.notation = "4555"
	seed.soup = 0.3
	[view]
	style = "balls"
	gap = 0.1
	slice = "x=0,z=1"
	cutaway = true
	fly = true
	samples = 4
	bounces = 2
	sky = "#204070,#f0c090"
	floor = true
	aperture = 0.2
	bloom = 0.5
	sun_yaw = 30
	keyframes = [{ at = 0, yaw = 10 }, { at = 2.5, zoom = 2, center = "1,0,0" }]`,

	"x = 3, y = 2, rule = Tiny:T8,8\nABA$.A!\n" + tinyRuleFile,
	tinyRuleFile,
	"x = 3, y = 2, rule = LifeHistory\nABC$DEF!",
	"#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#BOARD 8x8\n#WRAP 1\n#L AB$BA",

	`[{"code": ">1", "name": "Blots"},
	{"code": "B1", "params": {"R": 9999, "T": 1, "b": "1", "m": 0.2, "s": 0.1}, "cells": "A!"},
	{"code": "B2", "params": {"R": 2, "T": 5, "b": "1,1/2", "m": 0.3, "s": 0.06}, "cells": "yOyO$yOsD!"}]`,
}

func loadSmall(file io.Reader) (*configs.Config, error) {
	return configs.Load("-", configs.Overrides{Stdin: file, MaxMemory: fuzzMemory})
}

// A source that is refused would leave its family all but unfuzzed.
func TestSmallSourcesRunWithinTheFuzzersMemory(t *testing.T) {
	for _, source := range smallSources {
		config, err := loadSmall(strings.NewReader(source))
		if err == nil {
			_, err = config.NewWorld(world.Options{MaxMemory: fuzzMemory, Threads: 1})
		}
		if err != nil {
			t.Errorf("%s\n%v", source, err)
		}
	}
}

// fuzzLoad holds that whatever loads can be described, written back and stepped.
func fuzzLoad(t *testing.T, file []byte) {
	config, err := loadSmall(bytes.NewReader(file))
	if err != nil {
		return
	}
	if len(config.Describe()) == 0 {
		t.Error("it has no description")
	}
	again, err := loadText(config.TOML())
	if err != nil || again.Topology != config.Topology || !rules.Equal(again.Rule, config.Rule) {
		t.Fatalf("%v on reading back:\n%s", err, config.TOML())
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	w, err := config.NewWorld(world.Options{MaxMemory: fuzzMemory, Threads: 1})
	if err == nil && config.Rule.Reach() < 4 {
		_ = w.Step(ctx, 2) // any error will do, but no panic
	}
}

func FuzzConfig(f *testing.F) {
	for _, preset := range configs.Presets() {
		if len(preset.Text) < 1000 {
			f.Add([]byte(preset.Text))
		}
	}
	for _, source := range smallSources {
		f.Add([]byte(source))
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
	files := [][]byte{
		must(os.ReadFile("testdata/version-1.voxlife")),
		must(os.ReadFile("testdata/version-1-tree.voxlife")),
	}
	for _, source := range smallSources {
		files = append(files, []byte(written(must(loadText(source)), "a.voxlife")))
	}
	for _, file := range files {
		f.Add(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file[headBytes:]))))))
	}
	head := files[0][:headBytes:headBytes]
	f.Fuzz(func(t *testing.T, body []byte) {
		file := bytes.NewBuffer(head)
		zipper := must(gzip.NewWriterLevel(file, gzip.NoCompression))
		must(zipper.Write(body))
		must(0, zipper.Close())
		fuzzLoad(t, file.Bytes())
	})
}
