package configs_test

import (
	"path/filepath"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
)

func installedGolly(b *testing.B) string {
	folders := configs.GollyFolders()
	if len(folders) == 0 {
		b.Skip("it needs Golly's files")
	}
	return folders[0]
}

func BenchmarkEvoloop(b *testing.B) {
	path := filepath.Join(installedGolly(b), "Patterns/Loops/Evoloop-finite.rle")
	config := must(configs.Load(path, configs.Overrides{}))
	for b.Loop() {
		w := must(config.NewWorld(world.Options{Threads: 1}))
		must(0, w.Step(b.Context(), 1<<14))
	}
}

// BenchmarkTableOnTiles steps tables that are too large for a circuit: on a pattern, and on a soup.
func BenchmarkTableOnTiles(b *testing.B) {
	golly := installedGolly(b)
	for name, start := range map[string]struct {
		source     string
		flags      configs.Overrides
		generation int64
	}{
		"Evoloop":  {filepath.Join(golly, "Patterns/Loops/Evoloop-finite.rle"), configs.Overrides{}, 8192},
		"Tempesti": {"", configs.Overrides{Rule: "Tempesti:T512,512", Soup: new(0.5), SoupStates: "1-9"}, 0},
	} {
		b.Run(name, func(b *testing.B) {
			w := must(must(configs.Load(start.source, start.flags)).NewWorld(world.Options{Threads: 1}))
			must(0, w.Step(b.Context(), start.generation))
			setup := w.Setup()
			setup.Engine = "bytes"
			w = must(world.New(setup))
			for b.Loop() {
				must(0, w.Step(b.Context(), 1))
			}
		})
	}
}
