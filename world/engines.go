package world

import (
	"errors"
	"fmt"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/internal/bits"
	"github.com/voxlife/voxlife/world/internal/bytes"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/hashlife"
	"github.com/voxlife/voxlife/world/internal/reference"
	"github.com/voxlife/voxlife/world/space"
)

const (
	auto            = "auto"
	bitsEngine      = "bits"
	bytesEngine     = "bytes"
	hashEngine      = "hashlife"
	referenceEngine = "reference"
)

// largeTree is the expanded size, in bytes, past which auto leaves a tree as it is.
const largeTree = 32 << 20

// Engines lists the values of [Options.Engine].
func Engines() []string { return []string{auto, bitsEngine, bytesEngine, hashEngine, referenceEngine} }

// StepRules returns the rules that step a world's stored cells at even and at odd
// generations. They differ from rule only when it has birth on 0 and the world,
// as in Golly, holds the cells that differ from the background.
func StepRules(topology space.Topology, rule rules.Rule) ([2]rules.Rule, error) {
	if topology.Bounded() && !topology.FromGolly() {
		return [2]rules.Rule{rule, rule}, nil
	}
	return rules.AgainstBackground(rule, topology.Dims())
}

func (w *World) spec(expected space.Box) (engine.Spec, error) {
	pair, err := StepRules(w.topology, w.rule)
	if err != nil {
		return engine.Spec{}, err
	}
	dims := w.topology.Dims()
	strobes := rules.BornFromNothing(w.rule, dims) && !rules.BornFromNothing(pair[0], dims)
	return engine.Spec{
		Topology: w.topology, Rules: [2]rules.Rule{pair[w.generation&1], pair[^w.generation&1]}, Alternating: strobes,
		Restless: w.topology.HasLiveWall() || rules.BornFromNothing(pair[0], dims),
		Threads:  w.options.Threads, MaxMemory: w.options.MaxMemory, Expected: expected, Progress: w.progress,
	}, nil
}

func (w *World) mayHash() bool {
	return hashlife.Refusal(engine.Spec{Topology: w.topology, Rules: [2]rules.Rule{w.rule}}) == nil
}

// tileEngine names the fastest engine that steps every cell.
func tileEngine(spec engine.Spec) string {
	if bits.Refusal(spec) == nil {
		return bitsEngine
	}
	return bytesEngine
}

func newEngine(name string, spec engine.Spec) (engine.Engine, error) {
	var refusal error
	switch name {
	case referenceEngine:
		return reference.New(spec)
	case bytesEngine:
		return bytes.New(spec)
	case bitsEngine:
		if refusal = bits.Refusal(spec); refusal == nil {
			return bits.New(spec)
		}
	default:
		if refusal = hashlife.Refusal(spec); refusal == nil {
			return hashlife.New(spec)
		}
	}
	return nil, fmt.Errorf("the %s engine cannot run this world: %w", name, refusal)
}

// start gives the world a new engine that holds cells. On failure it keeps the one that it has.
func (w *World) start(name string, cells space.Source) error {
	choice, err := settings.Choose(name, Engines())
	if err != nil {
		return fmt.Errorf("engine %w", err)
	}
	if other, ok := cells.(*World); ok && other.engineName == hashEngine {
		cells = other.Compact()
	}
	bounds := cells.Bounds()
	if !w.topology.Box().Covers(bounds) {
		dims := max(w.topology.Dims(), usedAxes(bounds))
		return fmt.Errorf("the cells do not fit in the world (%v): they need a size of %s, from (%s) to (%s)",
			w.topology, bounds.Size().Join(dims, "x"), bounds.Min.Join(dims, ","), bounds.Max.Join(dims, ","))
	}
	spec, err := w.spec(bounds)
	if err != nil {
		return err
	}
	spec.Sparse = w.isSparse(cells, bounds)
	tree, _ := cells.(*space.Tree)
	plantable := tree != nil && tree.Dims == w.topology.Dims() && w.mayHash()
	if name = Engines()[choice]; name == auto {
		w.options.Engine, name = auto, tileEngine(spec)
		if plantable && tree.ExpandedBytes() > min(largeTree, float64(w.options.MaxMemory/16)) {
			name = hashEngine
		}
	}
	err = w.startEngine(name, spec, cells)
	// Tiles stop a little short of the last coordinate. The other engines reach it, and what they saved must open.
	if errors.Is(err, engine.ErrOutOfRange) && Engines()[choice] == auto {
		name = referenceEngine
		if w.mayHash() {
			name = hashEngine
		}
		return w.startEngine(name, spec, cells)
	}
	return err
}

func (w *World) startEngine(name string, spec engine.Spec, cells space.Source) error {
	made, err := newEngine(name, spec)
	if err != nil {
		return err
	}
	tree, _ := cells.(*space.Tree)
	if hashed, ok := made.(*hashlife.Engine); ok && tree != nil && tree.Dims == w.topology.Dims() {
		if err = w.checkState(tree.MaxState()); err == nil {
			err = hashed.Plant(tree)
		}
	} else {
		err = w.fill(made, cells)
	}
	if err == nil {
		w.engine, w.engineName = made, name
	}
	return err
}

// isSparse guesses whether hardly any of the cells within bounds are alive.
func (w *World) isSparse(cells space.Source, bounds space.Box) bool {
	var population float64
	switch cells := cells.(type) {
	case space.Soup:
		return false
	case interface{ Population() int64 }: // such as *space.Cells
		population = float64(cells.Population())
	case *World:
		population, _ = cells.Population().Float64()
	default: // where there is no limit to the space, guessing dense could cost far more memory
		return !w.topology.Bounded()
	}
	return population < bounds.Volume()/1000
}

func usedAxes(box space.Box) int {
	dims := space.MaxDims
	for dims > 1 && box.Min[dims-1] == 0 && box.Max[dims-1] == 0 {
		dims--
	}
	return dims
}

func (w *World) checkState(state uint8) error {
	if int(state) >= w.rule.States() {
		return fmt.Errorf("a cell is in state %d, but the rule has only the states 0 to %d", state, w.rule.States()-1)
	}
	return nil
}

// fill writes cells into an engine, refusing at once what is known not to fit in memory.
func (w *World) fill(into engine.Engine, cells space.Source) error {
	var need float64
	switch cells := cells.(type) {
	case space.Soup:
		if cells.Density == 0 {
			return nil
		}
		need = into.MemoryFor(cells.Box)
	case *space.Tree:
		need = cells.ExpandedBytes()
	}
	if err := space.CheckMemory("the world", need, w.options.MaxMemory); err != nil {
		return err
	}
	for chunk := range cells.Chunks() {
		if 1<<chunk.Planes() > w.rule.States() {
			if err := w.checkState(chunk.MaxState()); err != nil {
				return err
			}
		}
		if err := into.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}
