package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/internal/bits"
	"github.com/voxlife/voxlife/world/internal/bytes"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/gpu"
	"github.com/voxlife/voxlife/world/internal/hashlife"
	"github.com/voxlife/voxlife/world/internal/reference"
	"github.com/voxlife/voxlife/world/internal/sparse"
	"github.com/voxlife/voxlife/world/space"
)

// kinds lists the engines. Of those that can run a world, auto prefers the first.
var kinds = []*engine.Kind{
	&bits.Kind,
	&bytes.Kind,
	&sparse.Kind,
	&hashlife.Kind,
	&reference.Kind,
	&gpu.Kind,
}

const auto = "auto"

// Auto leaves a tree as it is if it would expand past largeTree bytes, or one part in largeTreeShare of the limit.
const largeTree, largeTreeShare = 32 << 20, 16

// Engines lists the values of [Options.Engine].
func Engines() []string {
	names := []string{auto}
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	return names
}

// kindNamed returns the engine that is one of [Engines], or nil for auto.
func kindNamed(name string) (*engine.Kind, error) {
	// A search names an engine for every soup, and does not wait for other spellings to be tried.
	if i := slices.IndexFunc(kinds, func(kind *engine.Kind) bool { return kind.Name == name }); i >= 0 {
		return kinds[i], nil
	}
	choice, err := settings.Choose(name, Engines())
	if err != nil {
		return nil, fmt.Errorf("engine %w", err)
	}
	if choice == 0 {
		return nil, nil
	}
	return kinds[choice-1], nil
}

// firstKind returns the first engine that is wanted and can run a world, or nil.
func firstKind(spec engine.Spec, wanted func(*engine.Kind) bool) *engine.Kind {
	for _, kind := range kinds {
		if wanted(kind) && kind.Runs(spec) {
			return kind
		}
	}
	return nil
}

func leaps(kind *engine.Kind) bool               { return kind.Leaps }
func holdsLastCoordinate(kind *engine.Kind) bool { return kind.HoldsLastCoordinate }

// isPlain reports whether an engine makes each generation, on the processor. Some such engine runs any world.
func isPlain(kind *engine.Kind) bool { return !kind.Leaps && !kind.OnDevice }

func plainKind(spec engine.Spec) *engine.Kind { return firstKind(spec, isPlain) }

// plainKinds is plainKind as an [engine.Chooser]. A function in its place would stop worlds from being comparable.
type plainKinds struct{}

func (plainKinds) Choose(spec engine.Spec) *engine.Kind { return plainKind(spec) }

// CanLeap reports whether some engine can make vast numbers of this world's generations at once, if it is regular.
func (w *World) CanLeap() bool { return w.leaper != nil }

// StepRules returns the rules that step a world's stored cells at even and at odd
// generations. They differ from rule only when it has birth on 0 and the world,
// as in Golly, holds the cells that differ from the background.
func StepRules(topology space.Topology, rule rules.Rule) ([2]rules.Rule, error) {
	spec, err := engine.NewSpec(topology, rule)
	if err != nil {
		return [2]rules.Rule{}, err
	}
	return [2]rules.Rule{spec.RuleAt(0), spec.RuleAt(1)}, nil
}

// specFor returns what an engine needs to take over cells at the present generation, if they fit in the world.
func (w *World) specFor(cells space.Source) (engine.Spec, error) {
	bounds := cells.Bounds()
	if !w.topology.Box().Covers(bounds) {
		dims := max(w.topology.Dims(), usedAxes(bounds))
		return engine.Spec{}, fmt.Errorf(
			"the cells do not fit in the world (%v): they need a size of %s, from (%s) to (%s)",
			w.topology, bounds.Size().Join(dims, "x"), bounds.Min.Join(dims, ","), bounds.Max.Join(dims, ","))
	}
	spec := w.spec
	spec.Generation = w.generation
	spec.Threads = w.options.Threads
	spec.MaxMemory = w.options.MaxMemory
	spec.Expected = bounds
	spec.Sparse = w.isSparse(cells, bounds)
	spec.Progress = w.progress
	return spec, nil
}

// start gives a world that has no engine one that holds cells. With no kind, it picks one.
func (w *World) start(kind *engine.Kind, cells space.Source) error {
	if other, ok := cells.(*World); ok {
		cells = other.Compact()
	}
	spec, err := w.specFor(cells)
	if err != nil {
		return err
	}
	if kind != nil {
		return w.startKind(kind, spec, cells)
	}
	kind = plainKind(spec)
	if w.CanLeap() && w.isLargeTree(cells) {
		kind = w.leaper
	}
	err = w.startKind(kind, spec, cells)
	if errors.Is(err, engine.ErrOutOfRange) { // what another engine saved at the last coordinate must open
		return w.startKind(firstKind(spec, holdsLastCoordinate), spec, cells)
	}
	return err
}

// asTree returns cells as a tree of the world's dimension, or nil.
func (w *World) asTree(cells space.Source) *space.Tree {
	if tree, ok := cells.(*space.Tree); ok && tree.Dims == w.topology.Dims() {
		return tree
	}
	return nil
}

func (w *World) isLargeTree(cells space.Source) bool {
	tree := w.asTree(cells)
	return tree != nil && tree.ExpandedBytes() > min(largeTree, float64(w.options.MaxMemory/largeTreeShare))
}

func (w *World) startKind(kind *engine.Kind, spec engine.Spec, cells space.Source) error {
	made, err := kind.Start(spec)
	if err != nil {
		return err
	}
	if err := w.load(made, cells); err != nil {
		made.Close()
		return err
	}
	w.engine, w.kind = made, kind
	return nil
}

// load puts cells into an empty engine, as a tree if both are trees.
func (w *World) load(into engine.Engine, cells space.Source) error {
	holder, holdsTree := into.(engine.TreeHolder)
	tree := w.asTree(cells)
	if !holdsTree || tree == nil {
		return w.fill(into, cells)
	}
	if err := w.checkState(tree.MaxState()); err != nil {
		return err
	}
	return holder.Plant(tree)
}

// A costed source, such as a soup or a seed of several parts, can say what it takes without making its cells.
type costed interface {
	// Cost is as [space.Soup.Cost].
	Cost(ofBox func(space.Box) float64) float64
}

// Cells are sparse if fewer than one in sparseShare is alive.
const sparseShare = 1000

// isSparse guesses whether hardly any of the cells within bounds are alive.
func (w *World) isSparse(cells space.Source, bounds space.Box) bool {
	var population float64
	switch cells := cells.(type) {
	case costed: // which is dense wherever its shapes reach
		population = cells.Cost(space.Box.Volume)
	case interface{ Population() int64 }: // such as *space.Cells
		population = float64(cells.Population())
	case *World:
		population, _ = cells.Population().Float64()
	default: // where there is no limit to the space, guessing dense could cost far more memory
		return !w.topology.Bounded()
	}
	return population < bounds.Volume()/sparseShare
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
	if soup, ok := cells.(space.Soup); ok && soup.Density == 0 {
		return nil
	}
	var need float64
	switch cells := cells.(type) {
	case costed:
		need = cells.Cost(into.MemoryFor)
	case *space.Tree:
		need = cells.ExpandedBytes()
	}
	if err := space.CheckMemory("the world", need, w.options.MaxMemory); err != nil {
		return err
	}
	for chunk := range cells.Chunks() {
		mayHaveOtherStates := 1<<chunk.Planes() > w.rule.States()
		if mayHaveOtherStates {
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
