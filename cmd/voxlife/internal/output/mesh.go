package output

import (
	"io"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A meshFormat is a way to write the surface of a volume.
type meshFormat struct {
	suffix string
	write  func(io.Writer, *view.Scene) error
}

var meshFormats = []meshFormat{
	{".stl", mesh.WriteSTL},
	{".obj", mesh.WriteOBJ},
}

// maxMeshDims is the most axes that a world can have for its surface to be a mesh.
const maxMeshDims = 3

func meshFormatOf(path string) (meshFormat, bool) {
	for _, format := range meshFormats {
		if Extension(path) == format.suffix {
			return format, true
		}
	}
	return meshFormat{}, false
}

func isMesh(path string) bool {
	_, ok := meshFormatOf(path)
	return ok
}

// writeMesh writes the surface of a world, from a copy of its cells of at most limit bytes.
func writeMesh(out io.Writer, path string, config *configs.Config, w *world.World, limit int64) error {
	if tree, ok := w.CompactWithin(limit).(*space.Tree); ok { // it may have far too many chunks to list
		if err := space.CheckMemory("the expanded pattern", tree.ExpandedBytes(), w.Setup().MaxMemory); err != nil {
			return err
		}
	}
	bounds := w.Bounds()
	whole := space.Window{Box: bounds, Axes: [3]int{0, 1, 2}, Shown: 3}
	options := world.FrameOptions{States: w.Rule().States(), MaxMemory: max(1, limit)}
	frame, err := new(world.Framer).FrameCells(w, whole, options)
	if err != nil {
		return err
	}
	lens := view.Lens{View: config.View, Topology: space.Infinite(3)}
	lens.Layout = view.Natural
	format, _ := meshFormatOf(path)
	return format.write(out, &view.Scene{Lens: lens, Bounds: bounds, Frame: frame})
}
