package view

import "github.com/voxlife/voxlife/world/space"

// A Scene is all that one picture shows.
type Scene struct {
	Lens
	Frame *space.Frame
	// Before, if it is set, is an earlier frame with the same axes, level and number of states. Cells are then a
	// share Phase of the way, from 0 to 1, from what they were there to what they are in Frame.
	Before *space.Frame
	Phase  float64
	// Bounds is the box around all of the world's cells, but for those of hidden states.
	Bounds space.Box
	// Radius is how far the farthest of those is from the middle of Bounds. If it is 0, it is guessed from Bounds.
	Radius float64
	// InFilm says that the cells will move on. A photo's floor then lies under the whole world, so that it holds still.
	InFilm bool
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
	// Grid is the opacity of lines between the cells of a box that is one layer thick. Cells in front hide them.
	Grid float32
	// Heading, unless it is zero, is the direction of an arrow from the box's middle.
	Heading space.Point
}
