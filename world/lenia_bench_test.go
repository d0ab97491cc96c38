package world_test

import (
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
)

// BenchmarkLenia steps a full torus, and creatures in infinite space, on one thread.
func BenchmarkLenia(b *testing.B) {
	full := configs.Overrides{
		Rule: "Lenia(R=10,T=10,b=[1,0.75,0.5],m=0.15,s=0.05)", Size: "96x96x96", Soup: new(0.3), SoupStates: "1-255",
	}
	for _, c := range []struct {
		name, source string
		flags        configs.Overrides
	}{
		{"torus", "", full},
		{"2d", "orbium", configs.Overrides{}},
		{"3d", "diguttome", configs.Overrides{}},
		{"4d", "hypersphaerome", configs.Overrides{}},
	} {
		b.Run(c.name, func(b *testing.B) {
			const generations = 10
			config := must(configs.Load(c.source, c.flags))
			for b.Loop() {
				b.StopTimer()
				w := must(config.NewWorld(world.Options{Threads: 1}))
				b.StartTimer()
				if err := w.Step(b.Context(), generations); err != nil {
					b.Fatal(err)
				}
				w.Close()
			}
			b.ReportMetric(generations*float64(b.N)/b.Elapsed().Seconds(), "gen/s")
		})
	}
}
