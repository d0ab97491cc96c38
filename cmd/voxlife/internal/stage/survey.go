package stage

import (
	"math"
	"math/bits"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// surveyPane is the framer's key for frames that are measured and not drawn.
	surveyPane = -1
	// maxSurveyedCells bounds the box of a volume that is measured cell by cell.
	maxSurveyedCells = 1 << 27
)

// A survey is the size of what a view shows of a subject. It takes no notice of cuts, so that they move no color.
type survey struct {
	// bounds and radius are as in [view.Scene].
	bounds space.Box
	radius float64
}

// survey measures a subject. drawn, if it is not nil, is a frame of it that may save making another.
func (s *Stage) survey(shown subject, lens view.Lens, drawn *space.Frame) survey {
	found := survey{bounds: shown.bounds}
	hides := lens.Hide != (space.StateSet{})
	usesRadius := drawn != nil && (&view.Scene{Lens: lens, Frame: drawn}).Paint().Coloring == view.ByDistance
	needsCells := (hides || usesRadius) && !lens.IsFlat()
	if !needsCells || shown.bounds.Volume() > maxSurveyedCells {
		return found
	}
	frame := s.uncutFrame(shown, lens, drawn)
	if frame == nil {
		return found
	}
	if hides {
		found.bounds = boundsOf(frame)
	}
	if usesRadius {
		found.radius = radiusOf(frame, frame.Window.ProjectBox(found.bounds))
	}
	return found
}

// uncutFrame returns all of a volume that is not hidden, cell for cell, or nil if that is too large.
func (s *Stage) uncutFrame(shown subject, lens view.Lens, drawn *space.Frame) *space.Frame {
	lens.Cutaway = false
	for axis := range lens.Slices {
		lens.Slices[axis].Cut = false
	}
	window := windowOf(lens, space.NoBox())
	if drawn != nil && drawn.Window == window {
		delete(s.framers, surveyPane)
		return drawn
	}
	window.Heat = false
	if !framesFit(shown, window) {
		return nil
	}
	frame, _ := shown.frame(s.framer(surveyPane), window) // one that cannot be made is too large
	return frame
}

// boundsOf returns the box around a frame's cells, in the world's coordinates.
func boundsOf(frame *space.Frame) space.Box {
	bounds := space.NoBox()
	for _, chunk := range frame.Chunks {
		bounds = bounds.Union(chunk.Cells.Bounds())
	}
	if bounds.Empty() {
		return bounds
	}
	return space.Box{Min: frame.Window.Unproject(bounds.Min), Max: frame.Window.Unproject(bounds.Max)}
}

// radiusOf returns how far the farthest of a frame's cells is from the middle of a box that holds them all.
func radiusOf(frame *space.Frame, box space.Box) float64 {
	size := box.Size()
	squared := func(axis int, coordinate int64) float64 {
		offset := float64(coordinate-box.Min[axis]) - float64(size[axis]-1)/2
		return offset * offset
	}
	toFarCorner := func(box space.Box) (sum float64) {
		for axis := range 3 {
			sum += max(squared(axis, box.Min[axis]), squared(axis, box.Max[axis]))
		}
		return sum
	}
	farthest := 0.0 // squared, like all of these
	for _, chunk := range frame.Chunks {
		if toFarCorner(chunk.Cells.Box().Intersect(box)) <= farthest {
			continue // which spares most of the chunks of a large world
		}
		corner, height := chunk.Cells.Box().Min, chunk.Cells.Box().Size()[1]
		// A row of a chunk is one word, and its farthest cell is its first or its last.
		for i, row := range chunk.Cells.Occupied().Words {
			if row == 0 {
				continue
			}
			first := corner[0] + int64(bits.TrailingZeros64(row))
			last := corner[0] + int64(bits.Len64(row)) - 1
			y, z := corner[1]+int64(i)%height, corner[2]+int64(i)/height
			farthest = max(farthest, max(squared(0, first), squared(0, last))+squared(1, y)+squared(2, z))
		}
	}
	return math.Sqrt(farthest)
}
