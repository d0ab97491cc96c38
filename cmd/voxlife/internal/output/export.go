package output

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// SpareBytes is how far a copy of the cells may take the program past the memory limit. It is part of the fixed
// overhead in docs/commands.md, and spares a world that has just filled a small limit the trip through the disk.
const SpareBytes = 8 << 20

// An Export writes one generation of a world to any number of files, within the world's memory limit.
//
// Most formats are written from a copy of the cells, which is made once. If that does not fit beside the world,
// a last export moves the cells to a [Spool], lets go of the world, and makes the copy from the spool.
type Export struct {
	// Past, if it is set, is the history of a space-time view, for the files that [HoldsSculpture].
	Past space.Source

	// config has the world's generation, and no cells.
	config configs.Config
	limit  int64
	last   bool
	// recipe is the seed that a config is written with. It is nil if there is none, or the world has been stepped.
	recipe space.Source

	// world is nil once it has been let go.
	world *world.World
	// source is the world, its tree or its spool. It is nil until a file needs it.
	source space.Source
	// treeBytes is the memory of a source that is a tree.
	treeBytes int64
	// copied is nil until a file needs it.
	copied *space.Cells
}

// NewExport prepares to write w, which config describes. It is good until w changes, and must be closed.
// Last says that the caller has no more use for w, and holds no other reference to it.
func NewExport(config *configs.Config, w *world.World, last bool) *Export {
	e := &Export{config: *config, world: w, limit: w.Setup().MaxMemory, last: last}
	if config.HasRecipe() && config.Generation == w.Generation() {
		e.recipe = config.Cells
	}
	e.config.Generation = w.Generation()
	e.config.Expect = nil
	e.config.Cells = nil
	return e
}

// Close frees any temporary file.
func (e *Export) Close() {
	if spool, ok := e.source.(*Spool); ok {
		spool.Close()
	}
}

// Rank orders the outputs of an [Export], which are to be written from the lowest.
// Those that need the world itself come while it is sure to be there, and a saved world,
// which nothing can refuse, before all. Other streams come last, since their readers can hold them up.
func Rank(path string) int {
	switch {
	case IsSavedWorld(path) && !isStream(path):
		return 0
	case isMesh(path):
		return 1
	case !isStream(path):
		return 2
	}
	return 3
}

// room returns the memory that is left.
func (e *Export) room() int64 {
	used := e.treeBytes
	if e.world != nil {
		used += e.world.Memory()
	}
	if e.copied != nil {
		used += e.copied.Bytes()
	}
	allowed := min(e.limit, space.NoLimit-SpareBytes) + SpareBytes // the sum cannot overflow
	return max(allowed-used, 1)
}

// Write writes the format that path asks for. The notes say what it could not keep.
func (e *Export) Write(path string) (notes []string, err error) {
	if e.Past != nil && HoldsSculpture(path, &e.config) {
		notes, err = Sculpture(path, &e.config, e.Past, e.room())
		return notes, e.explain(err)
	}
	err = Write(path, func(out io.Writer) error {
		if isMesh(path) {
			notes, err = writeWorldMesh(out, path, &e.config, e.world, e.room())
			return e.explain(err)
		}
		config := e.config
		config.Cells, err = e.cellsFor(path)
		if err == nil {
			notes, err = config.Write(out, formatName(path), min(e.limit, e.room()))
		}
		if spool, ok := e.source.(*Spool); ok && spool.Err() != nil {
			return spool.Err()
		}
		return e.explain(err)
	})
	return notes, err
}

// explain says why a refusal names a limit other than the world's.
func (e *Export) explain(err error) error {
	if errors.Is(err, space.ErrTooLarge) && e.room() < e.limit {
		return fmt.Errorf("%w, which is what the world leaves of --max-memory; a .voxlife file needs no copy", err)
	}
	return err
}

// treeGrowth is the most that a file's tree takes, over the memory of a world of the same cells.
const treeGrowth = 2

func storesTree(path string) bool {
	plain, _ := cutGzip(path)
	format, _ := patterns.FormatOf(plain)
	return format.HasTree
}

// cellsFor returns the cells in the form from which path is written with the least memory.
func (e *Export) cellsFor(path string) (space.Source, error) {
	if plain, _ := cutGzip(path); e.recipe != nil && Extension(plain) == ".toml" {
		return e.recipe, nil
	}
	return e.worldCellsFor(path)
}

func (e *Export) worldCellsFor(path string) (space.Source, error) {
	if e.source == nil {
		e.source = e.world.CompactWithin(e.room())
		if tree, ok := e.source.(*space.Tree); ok {
			e.treeBytes = tree.Bytes()
		}
	}
	_, isTree := e.source.(*space.Tree)
	switch {
	case isTree && e.last:
		e.world = nil
		return e.source, nil
	case isTree, IsSavedWorld(path):
		return e.source, nil
	case storesTree(path): // a copy is no help in making one
		e.copied = nil
		if e.maySpool() && treeGrowth*e.world.Memory() > e.room() {
			err := e.spool(path)
			return e.source, err
		}
		return e.source, nil
	case e.copied != nil:
		return e.copied, nil
	}
	err := e.makeCopy()
	if errors.Is(err, space.ErrTooLarge) && e.maySpool() {
		if err := e.spool(path); err != nil {
			return nil, err
		}
		err = e.makeCopy()
	}
	return e.copied, err
}

func (e *Export) makeCopy() (err error) {
	e.copied, err = space.Collect(e.source, e.config.Topology.Dims(), e.room())
	if errors.Is(err, space.ErrTooLarge) && e.room() > e.limit { // the message is to name the limit that the user gave
		return space.CheckMemory("a copy of the cells", float64(e.limit)+1, e.limit)
	}
	return err
}

// maySpool reports whether the world can be let go, and is large enough for that to help.
func (e *Export) maySpool() bool { return e.last && e.world != nil && e.world.Memory() > SpareBytes }

// spool moves the cells from the world to a temporary file. That is beside the output,
// since the system's folder for such files may be in memory.
func (e *Export) spool(beside string) error {
	folder := filepath.Dir(followLinks(beside))
	if isStream(beside) {
		folder = os.TempDir()
	}
	spool, err := NewSpool(e.world, folder)
	if err != nil {
		return err
	}
	e.source = spool
	e.world = nil
	runtime.GC()
	return nil
}
