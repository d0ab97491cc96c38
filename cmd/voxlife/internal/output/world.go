package output

import (
	"errors"
	"fmt"
	"io"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

var meshWriters = map[string]func(io.Writer, *view.Scene) error{".stl": mesh.WriteSTL, ".obj": mesh.WriteOBJ}

func formatName(path string) string {
	if path == Stdout {
		return "standard output.rle"
	}
	return path
}

// Check says why [World] could not write this world to path, or is nil.
func Check(path string, config *configs.Config) error {
	var err error
	switch extension := Extension(path); {
	case meshWriters[extension] != nil && config.Topology.Dims() > 3:
		err = errors.New("a mesh holds at most 3 axes")
	case meshWriters[extension] != nil:
	case extension == ".png" || extension == ".gif" || extension == ".mp4":
		err = errors.New("pictures and films come from `voxlife render`")
	default:
		err = config.CanWrite(formatName(path))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return Writable(path)
}

// World writes w, which config describes, in the format that path asks for. The notes say what the format could not keep.
func World(path string, config *configs.Config, w *world.World) (notes []string, err error) {
	limit := w.Setup().MaxMemory
	err = Write(path, func(out io.Writer) error {
		writeMesh := meshWriters[Extension(path)]
		if writeMesh == nil {
			notes, err = config.At(w).Write(out, formatName(path), limit)
			return err
		}
		if tree, ok := w.Compact().(*space.Tree); ok {
			if err := space.CheckMemory("the expanded pattern", 8*tree.ExpandedBytes(), limit); err != nil {
				return err
			}
		}
		scene := &view.Scene{Lens: view.Lens{View: config.View, Topology: space.Infinite(3)}, Bounds: w.Bounds()}
		scene.Layout = view.Natural
		scene.Frame = new(world.Framer).Frame(w, space.Window{Box: scene.Bounds, Axes: [3]int{0, 1, 2}, Shown: 3})
		return writeMesh(out, scene)
	})
	return notes, err
}
