// Package coloring has the color modes. Each is defined once, by formulas that are
// both evaluated on the processor and written into the shaders.
package coloring

import (
	"fmt"
	"slices"
	"strings"
)

// modes lists the color modes in the order in which they are offered.
var modes = []*Mode{
	byState,
	byAge,
	byNeighbors,
	byDistance,
	byHeight,
	byPosition,
}

// A Mode is one way to give cells their colors.
type Mode struct {
	// Name is the value of the color key that picks the mode.
	Name string
	// Tint is the number that the mode needs of each cell, if any.
	Tint Tint

	// A mode has either a place in the palette, from 0 to 1, or its own red, green and blue in sRGB.
	place formula
	rgb   []formula
}

// Names lists the names of the modes.
func Names() []string {
	var names []string
	for _, mode := range modes {
		names = append(names, mode.Name)
	}
	return names
}

// unknown stands for a name that no mode has. It asks nothing of the cells.
var unknown = &Mode{place: mustCompile("tint")}

// Named returns the mode with a name.
func Named(name string) *Mode {
	for _, mode := range modes {
		if mode.Name == name {
			return mode
		}
	}
	return unknown
}

// Color returns the color of a cell. palette gives the color at a place.
func (m *Mode) Color(cell Cell, palette func(place float64) [3]float32) [3]float32 {
	if m.rgb == nil {
		return palette(m.place.value(cell))
	}
	var color [3]float32
	for i, part := range m.rgb {
		color[i] = float32(part.value(cell))
	}
	return color
}

// Number is the value of the shaders' uniform "coloring" that picks the mode.
func (m *Mode) Number() int { return slices.Index(modes, m) }

// GLSL returns a statement for each mode, to go in the function paint of paint.glsl.
func GLSL() string {
	var statements []string
	for _, mode := range modes {
		statements = append(statements, fmt.Sprintf("if (coloring == %d) %s;", mode.Number(), mode.statement()))
	}
	return strings.Join(statements, "\n")
}

func (m *Mode) statement() string {
	if m.rgb == nil {
		return "place = " + m.place.glsl
	}
	return fmt.Sprintf("return vec3(%s, %s, %s)", m.rgb[0].glsl, m.rgb[1].glsl, m.rgb[2].glsl)
}
