package gpu

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// checkedGenerations takes in both phases of a rule that alternates, and both buffers as the present.
const checkedGenerations = 3

var errWrongCells = errors.New("in a check on a small world, the graphics driver gave wrong cells")

// checkAgainstProcessor runs a program on a small world of random cells, beside an engine of the processor's.
func checkAgainstProcessor(spec engine.Spec, p *program) error {
	spec, err := shrunk(spec, p.length)
	if err != nil {
		return err
	}
	processor, err := spec.Processor.Choose(spec).New(spec)
	if err != nil {
		return err
	}
	defer processor.Close()
	machine, err := newMachine(spec, p)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // the caller says that it is the device's
	}
	device := newMirror(spec, machine)
	defer device.close()

	seed := randomCells(spec)
	if err := errors.Join(processor.Write(seed), device.write(seed)); err != nil {
		return err
	}
	for range checkedGenerations {
		if err := stepAndCompare(processor, device); err != nil {
			return err
		}
	}
	return nil
}

func stepAndCompare(processor engine.Engine, device *mirror) error {
	if _, err := processor.Step(context.Background(), 1); err != nil {
		return err
	}
	if _, err := device.step(context.Background(), 1); err != nil {
		return err
	}
	want, got := space.NewGrid(device.shape.Box), space.NewGrid(device.shape.Box)
	processor.Read(want)
	if err := device.read(got); err != nil {
		return err
	}
	counted, err := device.count()
	if err != nil {
		return err
	}
	if !got.Equal(want) || counted != (tally{want.Population(), want.Bounds()}) {
		return errWrongCells
	}
	return nil
}

// shrunk returns a small world that starts at the same cell, and has the same edges. Each side keeps its
// remainder: by a word along x, since that decides how a row wraps, and by 2 otherwise, for the sake of blocks.
func shrunk(spec engine.Spec, columnLength int) (engine.Spec, error) {
	axes := spec.Topology.Axes()
	for i, axis := range axes {
		side := 6 + axis.Size()%2
		switch i {
		case 0:
			side = 2*wordCells + axis.Size()%wordCells
		case len(axes) - 1:
			side += int64(columnLength) / 2 * 2
		}
		axes[i].Max = axis.Min + min(axis.Size(), side) - 1
	}
	topology, err := space.NewTopology(axes...)
	spec.Topology = topology
	spec.Expected = topology.Box()
	spec.Threads = 1
	spec.MaxMemory = space.NoLimit
	spec.Progress = new(atomic.Int64)
	return spec, err
}

// randomCells fills a world more thickly from west to east, so that its sums take many values.
func randomCells(spec engine.Spec) *space.Grid {
	box := spec.Topology.Box()
	grid := space.NewGrid(box)
	random := rand.New(rand.NewPCG(1, 1))
	row := make([]uint8, box.Size()[0])
	for start := range box.Rows() {
		for x := range row {
			row[x] = 0
			if random.IntN(len(row)+1) <= x {
				row[x] = uint8(1 + random.IntN(spec.Rule.States()-1))
			}
		}
		grid.WriteRow(start, row)
	}
	return grid
}
