// Package view is how to look at a world, as data and maths: the [view] table of
// a config, the orbit camera, slices, palettes and picking. It has no OpenGL.
package view

import (
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// A View is every choice that shapes a picture. [Default] gives a usable one.
type View struct {
	Camera
	Layout Layout
	// Axes lists, in ascending order, the three axes that a world of four or more shows.
	Axes [3]int
	// Slices says where each axis is cut. On an axis that is not shown, At says where the picture lies.
	Slices [space.MaxDims]Slice
	// Plane is the axis across which the flat slice of a volume is taken.
	Plane int
	// Slab is how many layers a cut leaves. 0 leaves all that lie behind it.
	Slab int64
	// Cutaway has the cuts remove only the corner that they share. If there are none, all three axes are cut.
	Cutaway bool
	// Depth is how many generations a history shows.
	Depth int64

	Color      Coloring
	Palette    Palette
	Background Color
	// Colors has the exact color of each state from 1. States past its end take theirs from the palette.
	Colors []Color
	// Opacity has that of each state from 1. Its last goes for all later states. If it is empty, all are opaque.
	Opacity []float64
	// Hide has the states that are not drawn, and Glow those that give off light.
	Hide, Glow space.StateSet

	Style Style
	// Continuous draws a state as how full its cell is, out of 255. A flat picture then blends from cell to cell,
	// a smooth surface or a cloud goes by that amount, and the fullest cells are at the start of the palette.
	Continuous bool
	// Gap is the space between cubes or balls, as a share of a cell.
	Gap float64
	// Light and Photo are what a look sets.
	Light Lighting
	Photo Photo

	Shadows, Occlusion, Antialias bool
	Outline, Grid, Trails         bool
	// Icons draws the cells of a flat picture as their rule's icons, when they are large enough.
	Icons    bool
	Renderer Renderer

	// Speed is in generations a second. 0 is as fast as possible.
	Speed float64
	Spin  bool
	// Morph has cells grow and shrink between generations, when the window runs slowly.
	Morph bool
	// Follow keeps the camera on the pattern as that moves and grows.
	Follow bool
	// Keyframes is the camera's path through a film, in order of time.
	Keyframes []Keyframe
	// PrintSize is the longest side of an STL, in millimeters. 0 makes each cell one.
	PrintSize float64
}

// A Slice is a position on one axis, and whether the volume is cut open there.
type Slice struct {
	Cut bool
	At  int64
}

// A Layout says what kind of picture is drawn.
type Layout string

// The layouts.
const (
	Natural   Layout = "auto"      // flat in 2D, a history in 1D, a volume otherwise
	Flat      Layout = "flat"      // one slice of a volume
	Split     Layout = "split"     // the volume, with that slice beside it
	SpaceTime Layout = "spacetime" // a 2D run, stacked
)

// defaultPlane is z.
const defaultPlane = 2

// maxSpeed bounds [View.Speed]. Past what stepping each generation can do, it needs HashLife.
const maxSpeed = 1 << 50

// Default returns the view of a config that has no [view] table.
func Default() View {
	return View{
		Camera:     Camera{Yaw: 32, Pitch: 24, Zoom: 1},
		Layout:     Natural,
		Axes:       [3]int{0, 1, 2},
		Plane:      defaultPlane,
		Depth:      200,
		Color:      AutoColor,
		Palette:    Palette{Name: "lagoon"},
		Background: Dark,
		Style:      Cubes,
		Light:      defaultLighting,
		Photo:      defaultPhoto,
		Shadows:    true,
		Occlusion:  true,
		Antialias:  true,
		Outline:    true,
		Grid:       true,
		Icons:      true,
		Renderer:   AutoRenderer,
		Speed:      15,
		Morph:      true,
	}
}

// Clone returns a view that shares no memory with v.
func (v View) Clone() View {
	v.Palette.Own = slices.Clone(v.Palette.Own)
	v.Colors = slices.Clone(v.Colors)
	v.Opacity = slices.Clone(v.Opacity)
	v.Keyframes = slices.Clone(v.Keyframes)
	return v
}
