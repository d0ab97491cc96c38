package output

import (
	"errors"
	"fmt"
	"io"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
)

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
	case isMesh(path) && config.Topology.Dims() > 3:
		err = errors.New("a mesh holds at most 3 axes")
	case isMesh(path):
	case extension == ".png" || extension == ".gif" || extension == ".mp4":
		err = errors.New("pictures and films come from `voxlife render`")
	default:
		err = config.CanWrite(formatName(path))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", Describe(path), err)
	}
	return Writable(path)
}

// World writes w, which config describes, in the format that path asks for.
// The notes say what the format could not keep. A copy of the cells may take as much memory as w is allowed;
// an [Export] keeps the two together within that.
func World(path string, config *configs.Config, w *world.World) (notes []string, err error) {
	limit := w.Setup().MaxMemory
	err = Write(path, func(out io.Writer) error {
		if isMesh(path) {
			return writeMesh(out, path, config, w, limit)
		}
		notes, err = config.At(w).Write(out, formatName(path), limit)
		return err
	})
	return notes, err
}
