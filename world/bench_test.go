package world_test

import (
	"testing"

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
	return must(world.New(world.Setup{
		Topology: topology, Rule: parse(rule, topology.Dims()), Options: world.Options{Threads: 1},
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
