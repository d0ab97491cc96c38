package bits

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
)

const (
	// wordsPerThread is the least work that repays waking a thread.
	wordsPerThread = 1 << 15
	// tasksPerThread is enough to even out the threads' loads.
	tasksPerThread = 24
	// cachedWords is the most that stay in the caches from one generation to the next.
	cachedWords = 1 << 13
)

// longGeneration is the words from which a generation takes long enough to be worth abandoning. Tests lower it.
var longGeneration = 1 << 21

// A world has a kernel for even generations and one for odd ones, and then the same two unwatched.
const firstUnwatched, kernelVariants = 2, 4

// A stepper shares a generation's runs of tiles among its workers.
type stepper struct {
	store   *store
	fields  [2]*circuit.Fields // for even and for odd generations
	kernels [kernelVariants]*kernel.Kernel
	team    engine.Team
	workers []*worker

	plan    plan
	skipped atomic.Bool // a task of the generation in hand was not done
}

// A plan is what all the workers know of the generation in hand.
type plan struct {
	round       uint64
	next        int // the phase to write
	runs        []*tile
	runsPerTask int
	// sweeping says that every tile will step again next time, so that nobody asks where they changed.
	sweeping bool
	// unwatched says that the kernel tells nothing of what it wrote.
	unwatched bool
	kernel    *kernel.Kernel
	// inMargins says that every tile has its halo in its own margins.
	inMargins bool
	// redoing says that the last try was abandoned. What phase next held before is lost, so all counts as changed.
	redoing   bool
	prefetch  bool
	fields    *circuit.Fields // nil unless the recipe is located
	abandonOn context.Context // nil for a short generation
}

func newStepper(s *store) (*stepper, error) {
	st := &stepper{store: s}
	st.team.Do = st.doTask
	for parity, logic := range s.recipe.logics {
		compiled, err := kernel.For(logic, s.Layout)
		if err != nil {
			return nil, err
		}
		st.kernels[parity] = compiled
		if s.recipe.located {
			st.fields[parity] = circuit.NewFields(logic, s.Layout)
		}
	}
	if st.kernels[0] == st.kernels[1] {
		st.fields[1] = st.fields[0]
	}
	return st, nil
}

// step writes the next phase of the active tiles, and counts those that changed little or not at all.
//
// It abandons a long generation if ctx is cancelled. A deadline does not stop it, or short ones would never let it end.
func (st *stepper) step(ctx context.Context, s *scheduler, sweep *sweepPolicy) (quiet int, whole bool) {
	words := len(s.active) * st.store.Body
	threads := max(1, min(st.store.recipe.Threads, words/wordsPerThread))
	for len(st.workers) < threads {
		st.workers = append(st.workers, newWorker(st))
	}
	st.store.clock++
	st.plan = plan{
		round:       s.round,
		next:        (st.store.now + 1) % st.store.period,
		runs:        s.runs,
		runsPerTask: len(s.runs)/(tasksPerThread*threads) + 1,
		sweeping:    sweep.sweeping,
		kernel:      st.kernels[st.store.now&1],
		redoing:     st.skipped.Swap(false),
		prefetch:    words > cachedWords,
		fields:      st.fields[st.store.now&1],
	}
	if sweep.sweeping && st.store.margin > 0 {
		st.store.fillMargins(s.active)
		st.plan.inMargins = true
	}
	if sweep.unwatched() {
		st.planUnwatched()
	}
	if st.plan.fields != nil {
		st.plan.fields.SetTiles(len(st.store.tiles))
	}
	if words >= longGeneration {
		st.plan.abandonOn = ctx
	}
	tasks := (len(s.runs) + st.plan.runsPerTask - 1) / st.plan.runsPerTask
	st.team.Run(threads, tasks)

	for _, w := range st.workers {
		quiet += w.quiet
		st.store.buffers += w.buffersTaken
		w.quiet, w.buffersTaken = 0, 0
	}
	return quiet, !st.skipped.Load()
}

// planUnwatched gives the plan an unwatched kernel. One that cannot be made is done without.
func (st *stepper) planUnwatched() {
	parity := st.store.now & 1
	unwatched := &st.kernels[firstUnwatched+parity]
	if *unwatched == nil {
		layout := st.store.Layout
		layout.Unwatched = true
		*unwatched, _ = kernel.For(st.store.recipe.logics[parity], layout)
	}
	if *unwatched != nil {
		st.plan.kernel, st.plan.unwatched = *unwatched, true
		st.store.wasUnwatched = true
	}
}

func (st *stepper) doTask(worker, task int) {
	p := &st.plan
	if p.abandonOn != nil && errors.Is(p.abandonOn.Err(), context.Canceled) {
		st.skipped.Store(true)
		return
	}
	st.workers[worker].takeCall()
	start := task * p.runsPerTask
	for _, first := range p.runs[start:min(start+p.runsPerTask, len(p.runs))] {
		st.workers[worker].stepRun(first)
	}
}
