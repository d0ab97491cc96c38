package gpu

import (
	"context"
	"errors"
	"iter"
	"math/big"
	"sync"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// A failover implements [engine.Engine] on a mirror. If the device fails, an engine of the processor's takes the
// cells that were last saved, and makes the generations since then again. So a caller sees only a pause.
type failover struct {
	spec engine.Spec
	// mutex is for the goroutines that read a frame together.
	mutex sync.Mutex
	// mirror is nil once the device has failed, or the engine is closed.
	mirror  *mirror
	version uint64

	successor     engine.Engine
	successorKind *engine.Kind
	cause         error
	// behind is how many generations the successor has yet to make again.
	behind int64
}

// Successor implements [engine.Fallible].
func (f *failover) Successor() (*engine.Kind, error) { return f.successorKind, f.cause }

// handOver gives the saved cells to the processor, when the caller has been told of a generation.
func (f *failover) handOver(cause error, told int64) {
	m := f.mirror
	spec := f.spec
	spec.Generation = m.savedAt
	spec.MaxMemory = space.NoLimit // the world is bounded, and failing now would lose it
	spec.Expected, spec.Sparse = m.shape.Box, false
	f.cause = engine.DeviceError{Cause: cause}
	f.behind = told - m.savedAt
	f.spec.Progress.Add(-f.behind)
	f.successorKind = spec.Processor.Choose(spec)
	// The like has been started for the check, and only a limit would fail this one.
	f.successor, _ = f.successorKind.New(spec)
	if m.saved != nil {
		lattice := space.ChunkLattice(m.dims)
		for key := range lattice.Keys(m.shape.Box).Points() {
			chunk := space.NewGrid(lattice.Box(key).Intersect(m.shape.Box))
			m.copyOut(chunk, m.saved, chunk.Box())
			_ = f.successor.Write(chunk) // only a memory limit fails it
		}
	}
	m.close()
	f.mirror = nil
}

// caughtUp returns the successor, at the generation that the caller knows of.
func (f *failover) caughtUp() engine.Engine {
	_ = f.catchUp(context.Background()) // only its context fails it
	return f.successor
}

func (f *failover) catchUp(ctx context.Context) error {
	if f.behind == 0 {
		return nil
	}
	made, err := f.successor.Step(ctx, f.behind)
	f.behind -= made
	return err
}

// onDevice does work with the mirror. If there is none, or the device fails, it returns the engine to ask instead.
func (f *failover) onDevice(work func(*mirror) error) (instead engine.Engine) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.mirror != nil {
		if err := work(f.mirror); err != nil {
			f.handOver(err, f.mirror.generation)
		}
	}
	if f.successor == nil {
		return nil
	}
	return f.caughtUp()
}

func (f *failover) Step(ctx context.Context, n int64) (made int64, err error) {
	for f.mirror != nil && made < n && err == nil {
		var more int64
		more, err = f.stepDevice(ctx, n-made)
		made += more
	}
	if f.successor == nil || err != nil {
		return made, err
	}
	if err := f.catchUp(ctx); err != nil {
		return made, err
	}
	more, err := f.successor.Step(ctx, n-made)
	return made + more, err
}

// stepDevice steps for a moment, so that progress is seen and the cells are saved on the way.
func (f *failover) stepDevice(ctx context.Context, n int64) (int64, error) {
	const moment = 10 * batchTime
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	timed, cancel := context.WithTimeout(ctx, moment)
	defer cancel()
	told := f.mirror.generation
	made, err := f.mirror.step(timed, n)
	if isFailure(err) {
		f.handOver(err, told)
		return 0, nil
	}
	f.version++
	f.spec.Progress.Add(made)
	if errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	return made, err
}

func (f *failover) Read(dst *space.Grid) {
	if successor := f.onDevice(func(m *mirror) error { return m.read(dst) }); successor != nil {
		successor.Read(dst)
	}
}

func (f *failover) Write(src *space.Grid) error {
	if f.mirror != nil {
		need := f.mirror.pool.bytes + patchBytes(f.mirror.shape.Box, f.mirror.Planes())
		if err := space.CheckMemory("the world", need, f.spec.MaxMemory); err != nil {
			return err
		}
	}
	f.version++
	if successor := f.onDevice(func(m *mirror) error { return m.write(src) }); successor != nil {
		return successor.Write(src)
	}
	return nil
}

// count returns the tally of the device's cells, or else the engine to ask.
func (f *failover) count() (found tally, instead engine.Engine) {
	found.bounds = space.NoBox()
	instead = f.onDevice(func(m *mirror) (err error) {
		found, err = m.count()
		return err
	})
	return found, instead
}

// Regions has one box at most. Whoever asks goes on to read it, so it is then fetched whole.
func (f *failover) Regions(within space.Box) iter.Seq2[space.Box, uint64] {
	return func(yield func(space.Box, uint64) bool) {
		found, successor := f.count()
		if successor != nil {
			for box, version := range successor.Regions(within) {
				if !yield(box, ^version) { // so that none is taken for one of the device's
					return
				}
			}
			return
		}
		if box := found.bounds.Intersect(within); !box.Empty() {
			f.mirror.expect(box, within)
			yield(box, f.version)
		}
	}
}

func (f *failover) Population() *big.Int {
	found, successor := f.count()
	if successor != nil {
		return successor.Population()
	}
	return big.NewInt(found.population)
}

func (f *failover) Bounds() space.Box {
	found, successor := f.count()
	if successor != nil {
		return successor.Bounds()
	}
	return found.bounds
}

func (f *failover) Memory() int64 {
	switch {
	case f.successor != nil:
		return f.successor.Memory()
	case f.mirror != nil:
		return f.mirror.memory()
	}
	return 0
}

// MemoryFor is 0, since a world on the device takes the same whatever its cells are.
func (f *failover) MemoryFor(space.Box) float64 { return 0 }

func (f *failover) SetMaxMemory(bytes int64) { f.spec.MaxMemory = bytes }

func (f *failover) Close() {
	if f.mirror != nil {
		f.mirror.close()
		f.mirror = nil
	}
	if f.successor != nil {
		f.successor.Close()
		f.behind = 0
	}
}
