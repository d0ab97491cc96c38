package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// SpareBytes is how far a copy of the cells may take the program past the memory limit. It is part of the fixed
// overhead in docs/commands.md, and spares a world that has just filled a small limit the trip through the disk.
const SpareBytes = 24 << 20

// An Export writes one generation of a world to any number of files, within the world's memory limit.
//
// Most formats are written from a copy of the cells, which is made once. If that does not fit beside the world,
// a last export moves the cells to a temporary file, lets go of the world, and reads them back as the copy.
type Export struct {
	// config has the world's generation. Its Cells are the world itself, a tree, or the copy.
	config configs.Config
	// world is nil once it has been let go.
	world *world.World
	limit int64
	last  bool
	// held is the bytes of a tree or a copy.
	held int64
	// lost says why the copy could not be read back, after the world was let go.
	lost error
}

// NewExport prepares to write w, which config describes. It is good until w changes.
// Last says that the caller has no more use for w, and holds no other reference to it.
func NewExport(config *configs.Config, w *world.World, last bool) *Export {
	e := &Export{config: *config, world: w, limit: w.Setup().MaxMemory, last: last}
	e.config.Generation = w.Generation()
	e.config.Expect = nil
	e.config.Cells = nil
	return e
}

// Rank orders the outputs of an [Export], which are to be written from the lowest.
// Those that need the world itself come while it is sure to be there, and a saved world,
// which nothing can refuse, before all. Other streams come last, since their readers can hold them up.
func Rank(path string) int {
	switch {
	case IsSavedWorld(path) && !IsStream(path):
		return 0
	case isMesh(path):
		return 1
	case !IsStream(path):
		return 2
	}
	return 3
}

// room returns the memory that is left.
func (e *Export) room() int64 {
	used := e.held
	if e.world != nil {
		used += e.world.Memory()
	}
	return max(min(e.limit, space.NoLimit-SpareBytes)+SpareBytes-used, 1)
}

// Write writes the format that path asks for. The notes say what it could not keep.
func (e *Export) Write(path string) (notes []string, err error) {
	err = Write(path, func(out io.Writer) error {
		if isMesh(path) {
			return e.explain(writeMesh(out, path, &e.config, e.world, e.room()))
		}
		if err := e.takeCells(path); err != nil {
			return e.explain(err)
		}
		notes, err = e.config.Write(out, formatName(path), min(e.limit, e.room()))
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

// takeCells puts the cells into the config, in a form from which path can be written with no further copy of the world.
func (e *Export) takeCells(path string) error {
	if e.lost != nil {
		return e.lost
	}
	if e.config.Cells == nil {
		e.config.Cells = e.world.CompactWithin(e.room())
		if tree, ok := e.config.Cells.(*space.Tree); ok {
			e.held = tree.Bytes()
		}
	}
	if IsSavedWorld(path) {
		return nil
	}
	if _, isWorld := e.config.Cells.(*world.World); !isWorld {
		e.letGo()
		return nil
	}
	cells, err := space.Collect(e.world, e.world.Topology().Dims(), e.room())
	if errors.Is(err, space.ErrTooLarge) && e.last && e.world.Memory() > SpareBytes {
		return e.copyThroughDisk(path)
	}
	if err != nil {
		return err
	}
	e.config.Cells = cells
	e.held = cells.Bytes()
	e.letGo()
	return nil
}

// letGo frees the world of a last export, once the config's cells do not depend on it.
func (e *Export) letGo() {
	if e.last {
		e.world = nil
	}
}

// copyThroughDisk replaces the world by a copy of its cells, without ever holding both.
// The temporary file is beside the output, since the system's folder for those may be in memory.
func (e *Export) copyThroughDisk(beside string) error {
	folder := filepath.Dir(followLinks(beside))
	if IsStream(beside) {
		folder = os.TempDir()
	}
	spool, err := NewSpool(e.world, folder)
	if err != nil {
		return err
	}
	defer spool.Close()
	e.world = nil
	e.config.Cells = nil
	runtime.GC()

	cells, err := space.Collect(spool, e.config.Topology.Dims(), e.room())
	if errors.Is(err, space.ErrTooLarge) { // the message is to name the limit as the user gave it
		err = space.CheckMemory("a copy of the cells", float64(e.limit)+1, e.limit)
	}
	e.lost = cmp.Or(spool.Err(), err)
	if e.lost != nil {
		return e.lost
	}
	e.config.Cells = cells
	e.held = cells.Bytes()
	return nil
}
