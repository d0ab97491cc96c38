package world_test

import (
	"testing"
	"time"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func torus(size ...int64) space.Topology {
	var axes []space.Axis
	for _, n := range size {
		axes = append(axes, space.CenteredAxis(n, space.Wrap))
	}
	return must(space.NewTopology(axes...))
}

func soupWorld(rule string, topology space.Topology, density float64) *world.World {
	return soupWorldOf(parse(rule, topology.Dims()), topology, density)
}

func soupWorldOf(rule rules.Rule, topology space.Topology, density float64) *world.World {
	return must(world.New(world.Setup{
		Topology: topology, Rule: rule, Options: world.Options{Threads: 1},
		Cells: space.Soup{Box: topology.Box(), Density: density, Seed: 1},
	}))
}

func BenchmarkDense(b *testing.B) {
	for _, c := range []struct {
		name, rule string
		topology   space.Topology
	}{
		{"2d", "B34/S34", torus(4096, 4096)},
		{"3d", "B4/S4", torus(256, 256, 256)},
		{"3d-odd", "B4/S4", torus(200, 200, 200)},
		{"3d-small", "B4/S4", torus(64, 64, 64)},
		{"3d-large", "B4/S4", torus(1024, 1024, 1024)},
		{"3d-scattered", "B1,4,5,7,10,12,13,16,19,20,22,25/S2,3,6,8,9,11,15,17,18,21,24", torus(256, 256, 256)},
		{"3d-fading", "B2-6/S4/C5", torus(256, 256, 256)},
		{"4d", "B9-14,20,33/S9-22,40", torus(64, 64, 64, 64)},
		{"larger", "R5,C0,M1,S34..58,B34..45,NM", torus(1024, 1024)},
	} {
		b.Run(c.name, func(b *testing.B) {
			w := soupWorld(c.rule, c.topology, 0.33)
			if err := w.Step(b.Context(), 2); err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				if err := w.Step(b.Context(), 1); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(c.topology.Box().Volume()*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gcells/s")
		})
	}
}

// BenchmarkActivity reports how many times as fast as a boiling 1024^3 world a quiet one steps.
func BenchmarkActivity(b *testing.B) {
	timeOf := func(w *world.World, warm, n int64) float64 {
		if err := w.Step(b.Context(), warm); err != nil {
			b.Fatal(err)
		}
		began := time.Now()
		if err := w.Step(b.Context(), n); err != nil {
			b.Fatal(err)
		}
		return time.Since(began).Seconds() / float64(n)
	}
	for b.Loop() {
		large := torus(1024, 1024, 1024)
		boiling := timeOf(soupWorld("B4/S4", large, 0.25), 2, 8)
		glider := soupWorld("4555", large, 0)
		if err := glider.Write(gridOf(space.Point{}, "o..o$o..o$.oo", ".oo$.oo")); err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(boiling/timeOf(glider, 2, 1000), "x-glider")
		b.ReportMetric(boiling/timeOf(soupWorld("4555", large, 0.25), 400, 200), "x-settled")
		tenth := torus(476, 476, 476)
		perCellOfTenth := timeOf(soupWorld("B4/S4", tenth, 0.25), 2, 40) / tenth.Box().Volume()
		b.ReportMetric(boiling/large.Box().Volume()/perCellOfTenth, "x-time-per-cell-at-10x-volume")
	}
}

// BenchmarkAuto reports the time of auto over that of the better engine, on a regular run and on a chaotic one.
func BenchmarkAuto(b *testing.B) {
	for _, c := range []struct {
		name, rule, better string
		side, generations  int64
	}{{"regular", "B3/S23", "hashlife", 512, 1 << 24}, {"chaotic", "B34/S34", "bits", 64, 8000}} {
		b.Run(c.name, func(b *testing.B) {
			timeOf := func(engine string) float64 {
				w := must(world.New(world.Setup{
					Topology: space.Infinite(2),
					Rule:     parse(c.rule, 2),
					Options:  world.Options{Engine: engine, Threads: 1},
					Cells:    space.Soup{Box: space.BoxOfSize(space.Point{}, c.side, c.side), Density: 0.4},
				}))
				began := time.Now()
				must(0, w.Step(b.Context(), c.generations))
				return time.Since(began).Seconds()
			}
			for b.Loop() {
				b.ReportMetric(timeOf("auto")/timeOf(c.better), "auto/better")
			}
		})
	}
}

// BenchmarkGun reports how a step's cost grows when a gun has four times the gliders,
// and so sixteen times the bounding box.
func BenchmarkGun(b *testing.B) {
	config := must(configs.LoadEmbedded("gosper-gun"))
	for b.Loop() {
		w := must(config.NewWorld(world.Options{Engine: "bits", Threads: 1}))
		timeAt := func(generation int64) float64 {
			must(0, w.Step(b.Context(), generation-w.Generation()))
			began := time.Now()
			must(0, w.Step(b.Context(), 1000))
			return time.Since(began).Seconds()
		}
		early := timeAt(9500)
		b.ReportMetric(timeAt(39500)/early, "x-cost")
	}
}

// cellsPerSecond steps a world for runs that double in length, and times the first that takes a quarter of a second.
func cellsPerSecond(b *testing.B, setup world.Setup) float64 {
	w := must(world.New(setup))
	defer w.Close()
	must(0, w.Step(b.Context(), 1))
	for n := int64(1); ; n *= 2 {
		began := time.Now()
		must(0, w.Step(b.Context(), n))
		if err := w.Fallback(); err != nil {
			b.Skip(err)
		}
		if took := time.Since(began); took > time.Second/4 {
			return setup.Topology.Box().Volume() * float64(n) / took.Seconds()
		}
	}
}
