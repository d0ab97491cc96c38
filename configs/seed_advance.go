package configs

import (
	"context"
	"errors"

	"github.com/voxlife/voxlife/configs/internal/layers"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// These keep `advance` from holding up the loading of a config. They count work and not time,
// so that a config which loads on one machine loads on all.
const (
	// maxAdvance bounds the generations of one part.
	maxAdvance = 10_000
	// maxAdvanceWork bounds the cells stepped for all the parts together, each times the rule's reach.
	maxAdvanceWork = 1 << 28
	// leastWork is what a generation counts for however few its cells, since engines step whole tiles.
	leastWork = 1000
	// advanceStride is how many generations pass between counts of the cells.
	advanceStride = 16
)

var errAdvanceWork = errors.New("would step more than the limit of 2^28 cells in all; " +
	"make the part with `voxlife run -n N -o part.rle`, and give that as its pattern")

// advance returns a layer with its cells so many generations on, from the state that it gives them.
func (l *loader) advance(layer layers.Layer, generations int64) (layers.Layer, error) {
	dims := l.Topology.Dims()
	topology := l.Topology
	staysEmpty := rules.TraitsOf(l.Rule, dims).KeepsEmptySpace
	if _, err := world.StepRules(space.Infinite(dims), l.Rule); err == nil && staysEmpty {
		topology = space.Infinite(dims)
	}
	leastCells := float64(leastWork)
	if topology.Bounded() { // any cell may come alive
		leastCells = max(leastCells, topology.Box().Volume())
	}
	if l.workOf(leastCells, generations) > maxAdvanceWork-l.advanceWork {
		return layer, errAdvanceWork
	}
	w, err := world.New(world.Setup{
		Topology: topology,
		Rule:     l.Rule,
		Cells:    layers.NewStack(dims, layers.Layer{Cells: layer.Cells, State: layer.State}),
		Options:  world.Options{Threads: 1, MaxMemory: l.room()},
	})
	if err != nil {
		return layer, err
	}
	defer w.Close()
	if err := l.stepPart(w, generations, leastCells); err != nil {
		return layer, err
	}
	cells, err := space.Collect(w, dims, max(1, l.room()-w.Memory()))
	if err != nil {
		return layer, err
	}
	l.held += cells.Bytes()
	return layers.Layer{Cells: cells, Turn: layer.Turn, At: layer.At}, nil
}

// stepPart steps w to a generation, unless that passes the limit on work.
func (l *loader) stepPart(w *world.World, generation int64, leastCells float64) error {
	for w.Generation() < generation {
		stride := min(advanceStride, generation-w.Generation())
		population, _ := w.Population().Float64()
		l.advanceWork += l.workOf(max(population, leastCells), stride)
		if l.advanceWork > maxAdvanceWork {
			return errAdvanceWork
		}
		if err := w.Step(context.Background(), stride); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) workOf(cells float64, generations int64) float64 {
	return cells * float64(generations) * float64(max(1, l.Rule.Reach()))
}
