package explore

import (
	"context"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// An aim is what a world must be like at the end of its trial. The numbers were set by looking at what passed.
type aim struct {
	// leastFill and mostFill bound the share of the world that is not dead.
	leastFill, mostFill float64
	// leastClumping is how many times as unevenly the cells lie as random ones would. It tells shapes from froth.
	leastClumping float64
}

// A verdict is the outcome of a trial.
type verdict int

const (
	worthWatching verdict = iota
	// tooQuiet is a world that dies or freezes, and tooBusy one that fills up or turns to froth.
	tooQuiet
	tooBusy
	// unfit is a world that could not be run.
	unfit
)

const (
	// lap is the generations between two looks. Short oscillators are then back where they were, and seem still.
	lap = 12
	// trialLaps covers the first quarter of a minute that a person would watch.
	trialLaps = 12
	// settlingLaps lets a soup thin out before it is held to its aim.
	settlingLaps = 2
	// leastChange is the share of the cells that must differ from a lap before.
	leastChange = 0.4
)

// startTrial makes a world that is to run for a moment, beside others.
func startTrial(config *configs.Config) (*world.World, error) {
	return config.NewWorld(world.Options{Threads: 1, Brief: true})
}

// judge runs a bounded world, and gives up as soon as that dies or fills.
func judge(ctx context.Context, config *configs.Config, aim aim) verdict {
	w, err := startTrial(config)
	if err != nil {
		return unfit
	}
	defer w.Close()
	whole := config.Topology.Box()
	var before *space.Grid
	for laps := 1; laps <= trialLaps; laps++ {
		if laps == trialLaps {
			before = w.Read(whole)
		}
		if w.Step(ctx, lap) != nil {
			return unfit
		}
		switch fill := fillOf(w); {
		case fill == 0:
			return tooQuiet
		case fill > aim.mostFill && laps >= settlingLaps:
			return tooBusy
		}
	}
	after := w.Read(whole)
	if fillOf(w) < aim.leastFill || changeBetween(before, after) < leastChange {
		return tooQuiet
	}
	if clumping(after.Crop(middleOf(after.Bounds())), config.Topology.Dims()) < aim.leastClumping {
		return tooBusy
	}
	return worthWatching
}

// middleOf returns the middle of a box, which a ball that fills the box would cover.
// So a ball of noise does not pass for a shape by its contrast with the empty corners.
func middleOf(box space.Box) space.Box {
	for axis, size := range box.Size() {
		box.Min[axis] += size / 5
		box.Max[axis] -= size / 5
	}
	return box
}

// fillOf returns the share of a bounded world that is not dead.
func fillOf(w *world.World) float64 {
	population, _ := w.Population().Float64()
	return population / w.Topology().Box().Volume()
}

// changeBetween returns the share of the later cells that were in another state before.
func changeBetween(before, after *space.Grid) float64 {
	changed := 0
	for at, state := range after.All() {
		if before.At(at) != state {
			changed++
		}
	}
	return float64(changed) / float64(after.Population())
}

// clumping returns the variance of the populations of blocks of 64 cells, as a multiple of that of random cells.
func clumping(cells *space.Grid, dims int) float64 {
	const blockCells = 64
	side := map[int]int64{2: 8, 3: 4}[dims]
	size := cells.Box().Size()
	populations := map[space.Point]float64{}
	blocks := 1.0
	for axis := range dims {
		blocks *= float64(size[axis] / side)
	}
	for at := range cells.All() {
		block, isWhole := at.Sub(cells.Box().Min), true
		for axis := range dims {
			block[axis] /= side
			isWhole = isWhole && block[axis] < size[axis]/side
		}
		if isWhole {
			populations[block]++
		}
	}
	var sum, squares float64
	for _, population := range populations {
		sum += population
		squares += population * population
	}
	if sum == 0 || sum == blocks*blockCells {
		return 0
	}
	mean := sum / blocks
	return (squares/blocks - mean*mean) / (mean * (1 - mean/blockCells))
}
