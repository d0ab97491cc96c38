package cli

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// heapOverhead is the part of the fixed overhead in docs/commands.md that Go's runtime may use.
// The rest is the program's code and libraries, and the collector's lag, which on a busy machine reaches 20 MiB.
const heapOverhead = 48 << 20

// limitHeap makes the collector keep garbage, and memory that it has not given back, within --max-memory.
// What is in use is for each part of the program to count. A lower GOMEMLIMIT stands.
func limitHeap(maxMemory int64) {
	limit := min(maxMemory, math.MaxInt64-heapOverhead) + heapOverhead
	debug.SetMemoryLimit(min(limit, debug.SetMemoryLimit(-1)))
}

// largeWorldCells is the volume from which a world outweighs the rest of the heap.
const largeWorldCells = 1 << 24

// tuneCollector keeps the memory of a large world near its own size, however high the limit.
// It is a few big arrays with no pointers, so collecting often is cheap.
func tuneCollector(config *configs.Config) {
	if config.Cells != nil && config.Cells.Bounds().Volume() > largeWorldCells {
		debug.SetGCPercent(8)
	}
}

// worldGrowth is the most that an engine multiplies the memory of stored cells by, for any but the thinnest patterns:
// the bytes engine has two bytes for a cell of one bit.
const worldGrowth = 16

// newWorld makes a config's world. If the cells of a file might not fit in memory beside it,
// it first moves them to a temporary file, which then serves as the config's cells.
func newWorld(config *configs.Config, options world.Options) (*world.World, error) {
	if config.HasRecipe() {
		options.MaxMemory = max(1, options.MaxMemory-recipeBytes(config.Cells))
	} else if holdsMoreThan(config.Cells, max(output.SpareBytes, options.MaxMemory/(worldGrowth+1))) {
		spool, err := output.NewSpool(config.Cells, os.TempDir())
		if err != nil {
			note(fmt.Sprintf("%v; reading may pass --max-memory", err))
		} else {
			config.Cells = spool
			runtime.GC()
		}
	}
	w, err := config.NewWorld(options)
	if spool, ok := config.Cells.(*output.Spool); ok && spool.Err() != nil {
		return nil, failed(spool.Err())
	}
	if err == nil {
		noteFallback(w)
	}
	return w, err
}

// smallRecipeBytes is how much of the fixed overhead the patterns of a seed's parts may take.
const smallRecipeBytes = 4 << 20

// recipeBytes returns how much of the memory limit goes on a seed that stays beside its world.
func recipeBytes(seed space.Source) int64 {
	if sized, ok := seed.(interface{ Bytes() int64 }); ok && sized.Bytes() > smallRecipeBytes {
		return sized.Bytes()
	}
	return 0
}

// holdsMoreThan reports whether cells keep more than so many bytes of chunks in memory.
func holdsMoreThan(cells space.Source, bytes int64) bool {
	switch cells.(type) {
	case nil, *space.Tree, *output.Spool: // these make their chunks when asked
		return false
	}
	for chunk := range cells.Chunks() {
		bytes -= chunk.Bytes()
		if bytes < 0 {
			return true
		}
	}
	return false
}

// dropCells frees the cells of a config whose world has them.
// A recipe stays, since a config or a picture of a large world may yet be written with it.
func dropCells(config *configs.Config) {
	if config.HasRecipe() {
		return
	}
	if spool, ok := config.Cells.(*output.Spool); ok {
		spool.Close()
	}
	config.Cells = nil
}
