package cli

import (
	"math"
	"runtime/debug"

	"github.com/voxlife/voxlife/configs"
)

// heapOverhead is the part of the fixed overhead in docs/commands.md that Go's runtime may use.
// The rest is the program's code and libraries, and the collector's lag.
const heapOverhead = 64 << 20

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
