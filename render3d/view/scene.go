package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/world/space"
)

// A Scene is all that one picture shows.
type Scene struct {
	Lens
	Frame *space.Frame
	// Bounds is the box around all of the world's cells.
	Bounds space.Box
	Marks  []Mark
	// Caption is written in a corner.
	Caption []string
	// Marker asks for a small figure of the axes in a volume.
	Marker bool
	// AxisNames, if set, replaces the letters of the axes.
	AxisNames string
	// Transparent leaves the background out.
	Transparent bool
	// TextScale enlarges text and lines, for a dense screen or a large picture. 0 means 1.
	TextScale float64
}

// A Mark is a box of cells picked out over the picture.
type Mark struct {
	Box   space.Box
	Color Color
	// Fill and Edge are opacities.
	Fill, Edge float32
}

// A Paint gives cells their colors. The shaders do as [Paint.At] does.
type Paint struct {
	Coloring Coloring
	Palette  Palette
	// Bias+Scale*tint is the place in the palette, for the colorings that go by a cell's tint.
	Bias, Scale float64
	// Middle and Half are the center and half the size of the cells' bounds, relative to the camera.
	Middle, Half mgl64.Vec3
	// Up is 1 or -1: the way that is up along the second axis.
	Up float64
}

// Paint resolves the view's coloring for this frame.
func (s *Scene) Paint() Paint {
	p := Paint{Coloring: s.Color, Palette: s.Palette, Up: s.Upright().At(1, 1), Half: mgl64.Vec3{1, 1, 1}}
	if !s.Bounds.Empty() {
		low, high := s.RelativeBox(s.Bounds)
		p.Middle, p.Half = low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)
	}
	byTint := p.Coloring == ByState || p.Coloring == ByAge || p.Coloring == ByNeighbors
	reduced := s.Frame.Window.Level > 0 // its blocks have no state, age or neighbors
	if p.Coloring == AutoColor || reduced && byTint {
		if p.Coloring = ByDistance; s.IsFlat() || s.Frame.States > 2 && !reduced {
			p.Coloring = ByState
		}
	}
	switch p.Coloring {
	case ByState:
		if s.Frame.States > 2 && !reduced {
			p.Scale = 1 / float64(s.Frame.States-2)
			p.Bias = -p.Scale
		}
	case ByAge:
		p.Bias, p.Scale = 1, -1.0/space.MaxHeat
	case ByNeighbors:
		p.Scale = 1 / (math.Pow(3, float64(s.Frame.Window.Shown))*0.8 - 1)
	}
	return p
}

// At returns the color of a cell with this tint, whose center is at position.
func (p *Paint) At(tint uint8, position mgl64.Vec3) [3]float32 {
	offset, t := position.Sub(p.Middle), p.Bias+p.Scale*float64(tint)
	switch p.Coloring {
	case ByAge:
		t = math.Sqrt(max(t, 0))
	case ByDistance:
		t = 1.3 - 1.45*offset.Len()/p.Half.Len()
	case ByHeight:
		t = 0.5 - 0.5*p.Up*offset[1]/p.Half[1]
	case ByPosition:
		return [3]float32{float32(0.62 + 0.36*offset[0]/p.Half[0]), float32(0.62 + 0.36*p.Up*offset[1]/p.Half[1]), float32(0.62 + 0.36*offset[2]/p.Half[2])}
	}
	return p.Palette.At(t)
}
