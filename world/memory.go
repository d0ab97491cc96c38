package world

import (
	"cmp"
	"math/bits"
	"sync"

	// The module's root package would set Go's memory limit in every program that imports this one.
	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// DefaultMaxMemory returns half of the memory that the machine, or the container that this process is in, has.
func DefaultMaxMemory() int64 { return availableMemory() / 2 }

// assumedMemory stands in where the system does not say what it has.
const assumedMemory = 4 << 30

var availableMemory = sync.OnceValue(func() int64 {
	total, _ := memlimit.FromSystem() // 0 if unknown
	total = cmp.Or(total, assumedMemory)
	// A container's limit may be above what the machine has.
	if limit, err := memlimit.FromCgroup(); err == nil && limit > 0 {
		total = min(total, limit)
	}
	return int64(total)
})

// These bound what a [space.Tree] of HashLife's cells takes, with the maps that building and reading it need.
const (
	// treeGrowth is its size over the engine's, which packs each leaf into a few words.
	treeGrowth = 16
	// treeLeafBytes is one leaf's share, for each binary digit of the state.
	treeLeafBytes = 900
	// regionListBytes is what [World.Chunks] holds for each of the engine's regions.
	regionListBytes = 64
)

// CompactWithin is [World.Compact], except that it returns the world itself where the tree would take
// more than limit bytes and the cells are few enough to visit. That is so of a large world with little repetition.
func (w *World) CompactWithin(limit int64) space.Source {
	_, holdsTree := w.engine.(engine.TreeHolder)
	if !holdsTree || w.Memory() <= limit/treeGrowth {
		return w.Compact()
	}
	// Most of the engine's nodes may be of past generations. Each region is a node of 2^dims leaves,
	// and equal regions have equal versions.
	regions := int64(0)
	distinct := map[uint64]bool{}
	for _, version := range w.engine.Regions(w.topology.Box()) {
		regions++
		if regions > w.options.MaxMemory/regionListBytes {
			return w.Compact()
		}
		distinct[version] = true
	}
	leaves := int64(len(distinct)) << w.topology.Dims()
	digits := int64(bits.Len(uint(w.rule.States() - 1)))
	if leaves*digits*treeLeafBytes <= limit {
		return w.Compact()
	}
	return w
}
