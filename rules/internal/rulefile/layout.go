package rulefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/rules/graph"
)

// maxCells is the most that a layout has.
const maxCells = 9

// A Layout is one of a table's neighborhoods.
type Layout struct {
	// name is as a table spells it.
	name string
	// compass lists the cells in the order of a row's fields: the center, and then a ring of neighbors.
	compass    []string
	symmetries []string
}

// The layouts.
var (
	VonNeumann = newLayout("vonNeumann", "C N E S W", "rotate4 rotate4reflect reflect_horizontal")
	Moore      = newLayout("Moore", "C N NE E SE S SW W NW",
		"rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal")
	Hexagonal      = newLayout("hexagonal", "C N E SE S W NW", "rotate2 rotate3 rotate6 rotate6reflect")
	OneDimensional = newLayout("oneDimensional", "C W E", "reflect")
)

func newLayout(name, compass, symmetries string) *Layout {
	return &Layout{name, strings.Fields(compass), strings.Fields("none " + symmetries + " permute")}
}

// Offsets returns that of each cell, the center first.
func (l *Layout) Offsets() []graph.Offset { return offsetsOf(l.compass) }

func offsetsOf(compass []string) []graph.Offset {
	offsets := make([]graph.Offset, len(compass))
	for i, point := range compass {
		offsets[i][0] = strings.Count(point, "E") - strings.Count(point, "W")
		offsets[i][1] = strings.Count(point, "S") - strings.Count(point, "N")
	}
	return offsets
}

// spell lists the state of each cell, as in "C 1, N 0, E 2, S 0, W 0".
func (l *Layout) spell(cells []uint8) string {
	parts := make([]string, len(l.compass))
	for i, point := range l.compass {
		parts[i] = fmt.Sprint(point, " ", cells[i])
	}
	return strings.Join(parts, ", ")
}

// An order says, for each cell of a layout, which of a row's fields it must match. The center's is always the first.
type order [maxCells]uint8

// orders lists the ways in which a symmetry other than permute lets a row lie on the cells.
func (l *Layout) orders(symmetry string) []order {
	ring := len(l.compass) - 1
	turns := 1
	_, _ = fmt.Sscanf(symmetry, "rotate%d", &turns) // the other symmetries have no number

	var orders []order
	for turn := range turns {
		var turned order
		for place := range ring {
			turned[1+place] = uint8(1 + (place+turn*ring/turns)%ring)
		}
		orders = append(orders, turned)
	}
	if !strings.Contains(symmetry, "reflect") {
		return orders
	}
	for _, turned := range orders[:turns] {
		mirrored := turned
		neighbors := mirrored[1 : 1+ring]
		if l != OneDimensional {
			neighbors = neighbors[1:] // west changes places with east, and north stays
		}
		slices.Reverse(neighbors)
		orders = append(orders, mirrored)
	}
	return orders
}
