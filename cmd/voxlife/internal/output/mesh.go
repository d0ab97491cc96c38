package output

import (
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A meshFormat is a way to write the surface of a volume.
type meshFormat struct {
	suffix string
	// write may take limit bytes. Its notes tell of the file.
	write func(out io.Writer, scene *view.Scene, limit int64) (notes []string, err error)
}

var meshFormats = []meshFormat{
	{".glb", writeGLB},
	{".stl", writeSTL},
	{".obj", writeOBJ},
}

func writeOBJ(out io.Writer, scene *view.Scene, _ int64) ([]string, error) {
	return styleNotes(scene, view.Cubes), mesh.WriteOBJ(out, scene)
}

func writeGLB(out io.Writer, scene *view.Scene, limit int64) ([]string, error) {
	solid, err := mesh.NewSolid(scene, limit)
	if err != nil {
		return nil, err
	}
	return styleNotes(scene, view.Cubes, view.Smooth), solid.WriteGLB(out)
}

func writeSTL(out io.Writer, scene *view.Scene, limit int64) ([]string, error) {
	solid, err := mesh.NewSolid(scene, limit)
	if err != nil {
		return nil, err
	}
	return append(styleNotes(scene, view.Cubes, view.Smooth), printNote(solid)), solid.WriteSTL(out)
}

// styleNotes says so if a scene's style is not one of those that a format keeps.
func styleNotes(scene *view.Scene, kept ...view.Style) []string {
	if scene.Style == "" || slices.Contains(kept, scene.Style) {
		return nil
	}
	return []string{fmt.Sprintf("has cubes, since it cannot hold the style %q", scene.Style)}
}

// printNote tells what someone who is about to print a solid should know.
func printNote(solid *mesh.Solid) string {
	size := solid.Millimeters()
	pieces, hollows := solid.Shells()
	text := fmt.Sprintf("is %.1f x %.1f x %.1f mm, at %.3g mm a cell, in %s",
		size[0], size[1], size[2], solid.CellMillimeters(), english.Plural(pieces, "piece", "loose pieces"))
	if hollows > 0 {
		text += ", with " + english.Plural(hollows, "sealed hollow", "")
	}
	return text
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

// HoldsSculpture reports whether a file of a space-time view gets all of its generations, and not only the last.
func HoldsSculpture(path string, config *configs.Config) bool {
	if isMesh(path) {
		return stage.IsHistory(config.Topology, &config.View)
	}
	plain, _ := cutGzip(path)
	return Extension(plain) == ".vox" && config.Topology.Dims() == 2 && config.View.Layout == view.SpaceTime
}

// Sculpture writes a space-time view's past to a file that [HoldsSculpture], in at most limit bytes of memory.
func Sculpture(path string, config *configs.Config, past space.Source, limit int64) (notes []string, err error) {
	err = Write(path, func(out io.Writer) error {
		if isMesh(path) {
			notes, err = writeMesh(out, path, config, past, limit)
			return err
		}
		stacked := configs.Config{Rule: config.Rule, Topology: space.Infinite(3), Cells: past, View: config.View}
		notes = []string{path + " holds the space-time view's generations, stacked; --layout auto writes only the last"}
		_, err = stacked.Write(out, path, limit) // its own notes are of a world that is to be opened again
		return err
	})
	if past.Bounds().Size()[1] == 1 && config.View.Depth > 1 {
		const why = "a sculpture is of those that have been stepped since the world was opened"
		notes = append(notes, path+" has only one generation; "+why)
	}
	return notes, err
}

// writeWorldMesh writes the surface of a world, in at most limit bytes of memory.
func writeWorldMesh(out io.Writer, path string, config *configs.Config, w *world.World, limit int64) ([]string, error) {
	if tree, ok := w.CompactWithin(limit).(*space.Tree); ok { // it may have far too many chunks to list
		if err := space.CheckMemory("the expanded pattern", tree.ExpandedBytes(), w.Setup().MaxMemory); err != nil {
			return nil, err
		}
	}
	return writeMesh(out, path, config, w, limit)
}

func writeMesh(out io.Writer, path string, config *configs.Config, cells space.Source, limit int64) ([]string, error) {
	scene, err := stage.Whole(cells, config.Rule.States(), config.View, limit)
	if err != nil {
		return nil, err
	}
	format, _ := meshFormatOf(path)
	notes, err := format.write(out, scene, max(1, limit-stage.FrameBytes(scene.Frame)))
	if scene.Bounds.Empty() {
		notes = []string{"is empty, since no cells are shown"}
	}
	for i, text := range notes {
		notes[i] = path + " " + text
	}
	return notes, err
}
