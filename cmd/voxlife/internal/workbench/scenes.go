package workbench

import (
	"slices"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// The colors of marks.
const (
	selectionColor view.Color = 0x62b0ff
	ghostColor     view.Color = 0x7dffb0
	eraserColor    view.Color = 0xff7a7a
	whyColor       view.Color = 0xffd24d
	planeColor     view.Color = 0x8fa3c4
	maxMarks                  = 3000
)

// fits reports whether a frame is of the axes that a lens shows.
func fits(frame *space.Frame, lens *view.Lens) bool {
	return slices.Equal(frame.Window.Axes[:frame.Window.Shown], lens.Shown())
}

// Scenes returns what to draw in each of [Workbench.Areas]: the newest frame, through the camera as it is now.
// A scene is nil until there is a frame for it.
func (b *Workbench) Scenes() []*view.Scene {
	scenes := make([]*view.Scene, len(b.Areas()))
	for i := range min(len(scenes), len(b.Status.scenes)) {
		scene, lens := *b.Status.scenes[i], b.lens(i)
		if fits(scene.Frame, &lens) && lens.Topology == scene.Topology && lens.Span > 0 {
			scene.Lens = lens
		}
		if scene.Width, scene.Height, scene.Marker = lens.Width, lens.Height, true; scene.Topology == b.Status.Topology {
			scene.Marks = b.marks(&scene.Lens)
		}
		scenes[i] = &scene
	}
	return scenes
}

func cellBox(cell space.Point) space.Box { return space.Box{Min: cell, Max: cell} }

func (b *Workbench) marks(lens *view.Lens) []view.Mark {
	var marks []view.Mark
	if axis := lens.PlaneAxis(); !lens.IsFlat() && !lens.Slices[axis].Cut && (b.Tool == Draw || b.Tool == Select || b.floating != nil) {
		plane := lens.Subject(b.Status.Bounds)
		plane.Min[axis], plane.Max[axis] = lens.SliceAt(axis), lens.SliceAt(axis)
		marks = append(marks, view.Mark{Box: plane, Color: planeColor, Fill: 0.07, Edge: 0.25})
	}
	if !b.Selection.Empty() {
		marks = append(marks, view.Mark{Box: b.Selection, Color: selectionColor, Fill: 0.15, Edge: 0.9})
	}
	if box, ok := b.followedBox(); ok && b.Following {
		marks = append(marks, view.Mark{Box: box.Grow(lens.Topology.Dims(), 2), Color: whyColor, Edge: 0.7})
	}
	if why := b.Status.Why; why != nil && b.why != nil {
		marks = append(append(marks, why.marks...), view.Mark{Box: cellBox(why.Cell), Color: selectionColor, Fill: 0.45, Edge: 1})
	}
	if b.floating != nil {
		return append(marks, b.ghost()...)
	}
	if cell, _, ok := b.target(); ok && b.Tool != Move && !b.Dragging() {
		color := map[Tool]view.Color{Draw: ghostColor, Erase: eraserColor, Select: selectionColor, Why: whyColor}[b.Tool]
		marks = append(marks, view.Mark{Box: cellBox(cell), Color: color, Fill: 0.3, Edge: 0.9})
	}
	return marks
}

func (b *Workbench) ghost() []view.Mark {
	corner, ok := b.floatingCorner()
	if !ok {
		return nil
	}
	marks := []view.Mark{{Box: space.BoxOfSize(corner, b.floating.size[:]...), Color: ghostColor, Edge: 0.4}}
	for cell := range b.floating.cells.All() {
		if marks = append(marks, view.Mark{Box: cellBox(cell.Add(corner)), Color: ghostColor, Fill: 0.45, Edge: 0.5}); len(marks) > maxMarks {
			break
		}
	}
	return marks
}
