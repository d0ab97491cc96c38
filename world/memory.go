package world

import (
	"cmp"
	"sync"

	// The module's root package would set Go's memory limit in every program that imports this one.
	"github.com/KimMachineGun/automemlimit/memlimit"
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
