package view

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/world/space"
)

// A Coloring says what picks a cell's place in the palette.
type Coloring string

// Some of the colorings. [Colorings] lists them all.
const (
	ByState     Coloring = "state"
	ByAge       Coloring = "age"
	ByNeighbors Coloring = "neighbors"
	ByDistance  Coloring = "distance"
	ByHeight    Coloring = "height"
	ByPosition  Coloring = "position"
	AutoColor   Coloring = "auto"
)

// Colorings lists every [Coloring].
func Colorings() []Coloring {
	all := []Coloring{AutoColor}
	for _, name := range coloring.Names() {
		all = append(all, Coloring(name))
	}
	return all
}

func (c Coloring) mode() *coloring.Mode { return coloring.Named(string(c)) }

// A Paint gives cells their colors. The shaders do as [Paint.At] does.
type Paint struct {
	Coloring Coloring
	Palette  Palette
	// Bias+Scale*tint is the place in the palette, for the colorings that go by a cell's tint.
	Bias, Scale float64
	// Middle and Half are the center and half the size of the cells' bounds, relative to the camera.
	Middle, Half mgl64.Vec3
	// Radius is how far the farthest cell is from Middle.
	Radius float64
	// Up is 1 or -1: the way that is up along the second axis.
	Up float64
	// Exact has the colors of the tints from 1, which take the place of the palette's.
	Exact []Color
}

// Paint resolves the view's coloring for this frame.
func (s *Scene) Paint() Paint {
	p := Paint{Coloring: s.coloring(), Palette: s.Palette, Up: s.Upright().At(1, 1), Half: mgl64.Vec3{1, 1, 1}}
	p.Bias, p.Scale = p.Coloring.mode().Tint.Range(s.Frame)
	if p.Coloring == ByState {
		p.Exact = s.Colors
		p.Bias, p.Scale = s.stateRange(s.Frame)
	}
	if !s.Bounds.Empty() {
		low, high := s.RelativeBox(s.Bounds)
		p.Middle = low.Add(high).Mul(0.5)
		p.Half = high.Sub(low).Mul(0.5)
	}
	p.Radius = cmp.Or(s.Radius, p.guessRadius())
	return p
}

// stateRange returns the Bias and the Scale for cells that are colored by their states.
func (v *View) stateRange(frame *space.Frame) (bias, scale float64) {
	if v.Continuous && coloring.State.Max(frame) > 0 {
		return 1, -1.0 / maxLiveStates
	}
	return coloring.State.Range(frame)
}

// guessRadius stops short of the corners of the bounds, since few patterns reach them.
func (p *Paint) guessRadius() float64 { return 0.9 * p.Half.Len() }

// coloring returns the view's coloring, or chooses one if that is open or the frame cannot show it.
func (s *Scene) coloring() Coloring {
	reduced := s.Frame.Window.Level > 0
	lacksTints := reduced && s.Color.mode().Tint != coloring.NoTint
	isOneAmount := s.Continuous && s.Style == Smooth // as all of such a surface is
	statesDiffer := coloring.State.Max(s.Frame) > 0 && !isOneAmount
	switch {
	case s.Color != AutoColor && !lacksTints:
		return s.Color
	case s.IsFlat() || statesDiffer || len(s.Colors) > 0:
		return ByState
	}
	return ByDistance
}

// At returns the color of a cell with this tint, whose center is at position.
func (p *Paint) At(tint uint8, position mgl64.Vec3) [3]float32 {
	// Where the tint tells no cells apart it is 0, and they are all in state 1.
	state := max(int(tint), 1)
	if state <= len(p.Exact) {
		return p.Exact[state-1].RGB()
	}
	cell := coloring.Cell{
		Tint:     p.Bias + p.Scale*float64(tint),
		Offset:   position.Sub(p.Middle),
		HalfSize: p.Half,
		Radius:   cmp.Or(p.Radius, p.guessRadius()),
		Up:       p.Up,
	}
	return p.Coloring.mode().Color(cell, p.Palette.At)
}

// StateColor returns that of a live state of a rule that has so many, when cells are colored by their states.
func (v *View) StateColor(state uint8, states int) Color {
	paint := Paint{Coloring: ByState, Palette: v.Palette, Exact: v.Colors}
	paint.Bias, paint.Scale = v.stateRange(&space.Frame{States: states})
	return ColorOf(paint.At(state, mgl64.Vec3{}))
}
