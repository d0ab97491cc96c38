package output

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
)

// Suffixes lists the endings of the files that a world can be written to.
func Suffixes() []string {
	suffixes := configs.Suffixes()
	for _, format := range meshFormats {
		suffixes = append(suffixes, format.suffix)
	}
	return suffixes
}

// formatName returns a name that asks for the format that path gets.
func formatName(path string) string {
	if path == Stdout {
		return "standard output.rle"
	}
	return path
}

// Check says why [World] could not write this world to path, or is nil.
func Check(path string, config *configs.Config) error {
	if err := checkFormat(formatName(path), config); err != nil {
		return fmt.Errorf("cannot write %s: %w", Describe(path), err)
	}
	return Writable(path)
}

func checkFormat(name string, config *configs.Config) error {
	plain, gzipped := cutGzip(name)
	endsName := func(suffix string) bool { return strings.HasSuffix(plain, suffix) }
	switch {
	case !slices.ContainsFunc(Suffixes(), endsName):
		return fmt.Errorf("its extension names no format for a world; use one of %s; "+
			"pictures and films come from `voxlife render`", strings.Join(Suffixes(), " "))
	case !isMesh(plain):
		return config.CanWrite(name)
	case gzipped:
		return errors.New("a mesh cannot be gzipped")
	case config.Topology.Dims() > maxMeshDims:
		return fmt.Errorf("a mesh holds at most %d axes", maxMeshDims)
	}
	return nil
}

// World writes w, which config describes, in the format that path asks for.
// The notes say what the format could not keep. A copy of the cells may take as much memory as w is allowed;
// an [Export] keeps the two together within that.
func World(path string, config *configs.Config, w *world.World) (notes []string, err error) {
	limit := w.Setup().MaxMemory
	err = Write(path, func(out io.Writer) error {
		if isMesh(path) {
			notes, err = writeWorldMesh(out, path, config, w, limit)
			return err
		}
		notes, err = config.At(w).Write(out, formatName(path), limit)
		return err
	})
	return notes, err
}
