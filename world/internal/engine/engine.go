// Package engine says what package world needs of an engine, and has what the engines share.
package engine

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"sync/atomic"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A Spec is the world that an engine is to run.
type Spec struct {
	Topology space.Topology
	// Rules holds the rule for the first step and that for the second; they then alternate.
	Rules [2]rules.Rule
	// Alternating says that the two differ.
	Alternating bool
	// Restless says that empty space may come alive: by birth on 0, or beside a live wall.
	Restless  bool
	Threads   int
	MaxMemory int64
	// Expected is roughly where the cells will start, for choosing the size of tiles.
	Expected space.Box
	// Sparse says that hardly any cells of that box are alive.
	Sparse bool
	// Progress is added to as generations are made, for other goroutines to watch.
	Progress *atomic.Int64
}

// An Engine holds cells and steps them. All engines give the same cells.
type Engine interface {
	// Step advances up to n generations and returns how many it made. Whatever
	// stops it, a whole generation is left.
	Step(ctx context.Context, n int64) (int64, error)
	// Read copies cells into dst, which starts out dead.
	Read(dst *space.Grid)
	// Write replaces the cells of src's box that are in the world. On failure it changes none.
	Write(src *space.Grid) error
	// Regions visits boxes that do not overlap and hold all the cells in within.
	// A box that comes again with the same version has the same cells.
	Regions(within space.Box) iter.Seq2[space.Box, uint64]
	Population() *big.Int
	Bounds() space.Box
	// Memory returns the bytes in use, and MemoryFor about how many a box of random cells needs.
	Memory() int64
	MemoryFor(box space.Box) float64
	// SetMaxMemory replaces the limit of the engine's Spec, from the next step or write on.
	SetMaxMemory(bytes int64)
}

// ErrOutOfRange says that a pattern has come to the last coordinate of an infinite axis.
var ErrOutOfRange = fmt.Errorf("the pattern has reached the end of the coordinates, ±%d", int64(space.MaxCoordinate))

// Cancelled is ctx.Err without the lock, for the inner loops.
func Cancelled(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
