// Package world is a world of cells that steps. It picks the fastest engine
// that can run its rule and topology, and keeps within a memory budget.
//
// A World is for one goroutine at a time; it spreads its own work over the cores.
package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"
	"sync/atomic"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/compute"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// Options say how a world is run. None of them changes its cells. The zero Options are the defaults.
type Options struct {
	// Engine is one of [Engines]. The default is "auto".
	Engine string
	// Threads defaults to every core.
	Threads int
	// MaxMemory is in bytes, and defaults to [DefaultMaxMemory].
	MaxMemory int64
	// Brief is for a small world that will run only for a moment, as when many rules are tried.
	// Its rule then compiles in a few milliseconds, to slower code.
	Brief bool
	// Device is for the gpu engine, which runs only if Engine names it. It may be nil.
	Device compute.Device
}

// A Setup is all that a world starts from.
type Setup struct {
	Topology space.Topology
	// Rule must have been made for the topology's dimension.
	Rule       rules.Rule
	Generation int64
	// Cells may be nil. They must lie in the topology, and be in states that the rule has.
	Cells space.Source
	Options
}

// A World is cells, the rule that steps them, and the space that they are in.
type World struct {
	topology   space.Topology
	rule       rules.Rule
	generation int64
	options    Options
	spec       engine.Spec // what every engine of this world is told
	engine     engine.Engine
	kind       *engine.Kind // the engine's
	leaper     *engine.Kind // the one to race on long runs, or nil
	fallback   error        // why it did not start on the device
	closed     bool
	race       race
	progress   *atomic.Int64
}

// New makes a world. If it would need too much memory, the error wraps [space.ErrTooLarge].
func New(setup Setup) (*World, error) {
	if setup.Topology.Dims() == 0 || setup.Rule == nil {
		return nil, errors.New("a world needs a topology and a rule")
	}
	if dims := setup.Topology.Dims(); dims < 0 || dims > space.MaxDims {
		return nil, fmt.Errorf("a world has 1 to %d axes, not %d", space.MaxDims, dims)
	}
	kind, err := kindNamed(cmp.Or(setup.Engine, auto))
	if err != nil {
		return nil, err
	}
	spec, err := engine.NewSpec(setup.Topology, setup.Rule)
	if err != nil {
		return nil, err
	}
	spec.Brief = setup.Brief
	spec.Device = setup.Device
	spec.Processor = plainKinds{}
	w := &World{
		topology:   setup.Topology,
		rule:       setup.Rule,
		generation: setup.Generation,
		options:    setup.withDefaults(),
		spec:       spec,
		leaper:     firstKind(spec, leaps),
		progress:   new(atomic.Int64),
	}
	w.progress.Store(w.generation)
	if kind == nil {
		w.options.Engine = auto
	}
	if setup.Cells == nil {
		setup.Cells = space.NewCells(w.topology.Dims())
	}
	err = w.start(kind, setup.Cells)
	if errors.As(err, new(engine.DeviceError)) {
		w.fallback = err
		err = w.start(nil, setup.Cells)
	}
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (o Options) withDefaults() Options {
	if o.Threads < 1 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	if o.MaxMemory < 1 {
		o.MaxMemory = DefaultMaxMemory()
	}
	return o
}

var errClosed = errors.New("the world is closed")

// Close lets go of the cells at once, and of any device that holds them.
// The world then reads as empty, and can be neither stepped nor written to.
func (w *World) Close() {
	w.dropTrial()
	w.engine.Close()
	w.closed = true
}

// Setup returns what would make this world again. Its Cells are the world itself, not a copy.
func (w *World) Setup() Setup {
	return Setup{Topology: w.topology, Rule: w.rule, Generation: w.generation, Cells: w, Options: w.options}
}

// Topology returns the world's extent and edges.
func (w *World) Topology() space.Topology { return w.topology }

// Rule returns the world's rule.
func (w *World) Rule() rules.Rule { return w.rule }

// Generation returns the number of the present generation.
func (w *World) Generation() int64 { return w.generation }

// Progress returns about which generation a running [World.Step] has reached. Any goroutine may call it.
func (w *World) Progress() int64 { return w.progress.Load() }

// Engine names the engine that holds the cells now.
func (w *World) Engine() string {
	if successor, _ := w.successor(); successor != nil {
		return successor.Name
	}
	return w.kind.Name
}

// Fallback says why a world that was to run on its device runs on the processor. Otherwise it is nil.
func (w *World) Fallback() error {
	_, cause := w.successor()
	return cmp.Or(w.fallback, cause)
}

func (w *World) successor() (*engine.Kind, error) {
	if fallible, ok := w.engine.(engine.Fallible); ok {
		return fallible.Successor()
	}
	return nil, nil
}

// Population counts the cells that are not dead.
func (w *World) Population() *big.Int { return w.engine.Population() }

// Bounds returns the smallest box around the cells that are not dead.
func (w *World) Bounds() space.Box { return w.engine.Bounds() }

// Memory returns the bytes that the cells take.
func (w *World) Memory() int64 { return w.engine.Memory() }

// SetMaxMemory changes [Options.MaxMemory], for a world that shares a limit with others. It frees nothing.
// As there, 0 stands for [DefaultMaxMemory].
func (w *World) SetMaxMemory(bytes int64) {
	if bytes < 1 {
		bytes = DefaultMaxMemory()
	}
	if bytes == w.options.MaxMemory {
		return
	}
	w.options.MaxMemory = bytes
	w.dropTrial()
	w.engine.SetMaxMemory(bytes)
}

// Step advances n generations. If ctx ends or memory runs out first, it returns
// the cause, and the world is left at the whole generation that [World.Generation] gives.
func (w *World) Step(ctx context.Context, n int64) error {
	if w.closed {
		return errClosed
	}
	if n < 0 || n > math.MaxInt64-max(w.generation, 0) {
		return fmt.Errorf("cannot step %d generations from %d: they are counted from 0 to %d",
			n, w.generation, int64(math.MaxInt64))
	}
	if target := w.generation + n; w.worthRacing(target) {
		return w.stepRacing(ctx, target)
	}
	w.dropTrial()
	return w.step(ctx, n)
}

func (w *World) step(ctx context.Context, n int64) error {
	done, err := w.engine.Step(ctx, n)
	w.generation += done
	w.progress.Store(w.generation)
	return err
}
