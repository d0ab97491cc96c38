// Package engine says what package world needs of an engine, and has what the engines share.
package engine

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/voxlife/voxlife/world/space"
)

// A Kind is one entry in the list of engines.
type Kind struct {
	Name string
	// Refusal says why the engine cannot run a world, or returns nil. An engine that runs them all has none.
	Refusal func(Spec) error
	// New returns an empty world, for a spec that is not refused.
	New func(Spec) (Engine, error)
	// Leaps says that on a regular pattern it makes many generations for the cost of one. On others it is slow.
	Leaps bool
	// HoldsLastCoordinate says that it has cells up to the very end of an infinite axis. Tiles stop a little short.
	HoldsLastCoordinate bool
	// OnDevice says that it runs on the Spec's device. If that will not do, New returns a [DeviceError].
	OnDevice bool
}

// Runs reports whether the engine can run a world.
func (k *Kind) Runs(spec Spec) bool { return k.Refusal == nil || k.Refusal(spec) == nil }

// Start returns an empty world, or why the engine cannot run it.
func (k *Kind) Start(spec Spec) (Engine, error) {
	if !k.Runs(spec) {
		return nil, fmt.Errorf("the %s engine cannot run this world: %w", k.Name, k.Refusal(spec))
	}
	return k.New(spec)
}

// An Engine holds cells and steps them. All engines give the same cells.
type Engine interface {
	// Step advances up to n generations and returns how many it made. Whatever
	// stops it, a whole generation is left.
	Step(ctx context.Context, n int64) (int64, error)
	// Read copies cells into dst, which starts out dead.
	Read(dst *space.Grid)
	// Write replaces the cells of src's box that are in the world, and ignores the rest. On failure it changes none.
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
	// Close lets go of the cells and of all else that the engine holds.
	// It may still be read, as an empty world, and closed again.
	Close()
}

// A TreeHolder keeps its cells as a tree of shared nodes, which may stand for far too many cells to visit.
type TreeHolder interface {
	// Tree returns the cells, with every node that the engine shares shared.
	Tree() *space.Tree
	// Plant makes a tree of the world's dimension the cells of an empty world, without expanding it.
	Plant(tree *space.Tree) error
}

// A Sampler can say how full the parts of a box are without visiting their cells.
type Sampler interface {
	// Masses visits the middle and the population of each cube of side 2^level in box.
	// It returns nil if it would have to visit the cells of cubes so small.
	Masses(box space.Box, level int) iter.Seq2[space.Point, float64]
}

// A Fallible engine runs on a device. If that fails, it goes on through another engine, and loses nothing.
type Fallible interface {
	// Successor returns that engine's kind and a [DeviceError], or nil and nil.
	Successor() (*Kind, error)
}

// A DeviceError says why a world cannot be on the device, though the engine could run it on a better one.
type DeviceError struct{ Cause error }

func (e DeviceError) Error() string {
	return fmt.Sprintf("the gpu engine has given way to the processor: %v", e.Cause)
}

func (e DeviceError) Unwrap() error { return e.Cause }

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
