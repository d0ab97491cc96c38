package census

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// cellBytes is the size of one cell of a shape.
	cellBytes = 56
	// maxPopulation is the largest population that can be identified or split.
	maxPopulation = 2_000_000
	// An identifier remembers cycles in an eighth of the memory limit, and at most in maxCacheBytes.
	cacheShare    = 8
	maxCacheBytes = 64 << 20
)

// An allowance is a memory limit, and how much of it the callers further up hold.
// It is passed by value, so what a function takes is given back when it returns.
type allowance struct {
	limit, held int64
}

// allowanceOf returns the memory limit of w. The world's own cells are not yet counted, since they change.
func allowanceOf(w *world.World) allowance {
	a := allowance{limit: w.Setup().MaxMemory}
	a.held = a.cacheBytes()
	return a
}

func (a allowance) cacheBytes() int64 { return min(a.limit/cacheShare, maxCacheBytes) }

// plus returns the allowance with more of it held.
func (a allowance) plus(bytes int64) allowance {
	a.held += bytes
	return a
}

// left is at least 1, because a world takes a limit of 0 for the default.
func (a allowance) left() int64 { return max(a.limit-a.held, 1) }

// check returns [space.ErrTooLarge] unless there is room for so many more bytes.
func (a allowance) check(bytes int64) error {
	if bytes > a.limit-a.held {
		return space.ErrTooLarge
	}
	return nil
}

// explainLimit words a lack of memory by the user's limit, and not by the part of it that some step was left with.
func explainLimit(err error, what string, limit int64) error {
	if !errors.Is(err, space.ErrTooLarge) {
		return err
	}
	return space.CheckMemory(what, float64(limit)+1, limit)
}

// populationOf counts the cells of w, unless they are too many to name.
func populationOf(w *world.World) (int64, error) {
	population := w.Population()
	if !population.IsInt64() || population.Int64() > maxPopulation {
		return 0, fmt.Errorf("the pattern has %v cells, over the limit of %d for naming objects",
			population, maxPopulation)
	}
	return population.Int64(), nil
}

// minThreadBytes is the least memory that is worth a thread. An engine's tables, which
// no limit counts, take up to a few MiB in 6D, so many more threads would add up.
const minThreadBytes = 12 << 20

// A Budget is the threads and the memory that searches and scores share. It is safe for concurrent use.
//
// Each piece of work first runs in one thread's share of the memory. If that is too little, it runs again
// with all the memory while the other threads wait. So the number of threads does not decide what fits.
type Budget struct {
	threads int
	limit   int64
	// memory is held for reading by work that keeps to its share, and for writing by work that has it all.
	memory sync.RWMutex
}

// NewBudget returns a budget of at most so many threads and bytes. Either may be 0, for a world's default.
func NewBudget(threads int, maxMemory int64) *Budget {
	if threads < 1 {
		threads = runtime.GOMAXPROCS(0)
	}
	if maxMemory < 1 {
		maxMemory = world.DefaultMaxMemory()
	}
	b := &Budget{limit: maxMemory}
	b.threads = int(max(1, min(int64(threads), b.workBytes()/minThreadBytes)))
	return b
}

// workBytes leaves a quarter of the limit for the identifiers' caches and for the caller's results.
func (b *Budget) workBytes() int64 { return b.limit - b.limit/4 }

// Threads returns how many calls of [Budget.Do] may run at once. A small memory limit lowers it.
func (b *Budget) Threads() int { return b.threads }

// Do calls work, which must keep within maxMemory bytes or fail with [space.ErrTooLarge]. After such a
// failure it may be called once more, with more memory. If that is too little as well, the error names what.
func (b *Budget) Do(what string, work func(maxMemory int64) error) error {
	holding := func(lock sync.Locker, bytes int64) error {
		lock.Lock()
		defer lock.Unlock()
		return work(bytes)
	}
	err := holding(b.memory.RLocker(), b.share())
	if errors.Is(err, space.ErrTooLarge) && b.threads > 1 {
		err = holding(&b.memory, b.workBytes())
	}
	return explainLimit(err, what, b.limit)
}

func (b *Budget) share() int64 { return b.workBytes() / int64(b.threads) }
