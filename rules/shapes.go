package rules

import (
	"errors"
	"fmt"
)

// A planeShape is one of HROT's further neighborhoods, which are for 2D worlds, and have any radius.
type planeShape struct {
	shape Shape
	// letter follows the N of a notation, and words say which cells within the radius count.
	letter, words string
	holds         func(x, y, radius int) bool
}

// tent is the shape in which nearer cells weigh more, and the cell itself most. HROT calls it Gaussian.
const tent Shape = "tent"

// maxTentRadius is HROT's. The total of the weights is (radius+1)^4.
const maxTentRadius = 50

func abs(n int) int { return max(n, -n) }

var planeShapes = []planeShape{
	{"cross", "+", "on its row or its column", func(x, y, _ int) bool { return x == 0 || y == 0 }},
	{"saltire", "X", "on its diagonals", func(x, y, _ int) bool { return abs(x) == abs(y) }},
	{"star", "*", "on its row, its column or its diagonals",
		func(x, y, _ int) bool { return x == 0 || y == 0 || abs(x) == abs(y) }},
	{"hash", "#", "on the rows and columns next to its own",
		func(x, y, _ int) bool { return abs(x) == 1 || abs(y) == 1 }},
	{"checker", "B", "on the other color of a chessboard", func(x, y, _ int) bool { return (x+y)%2 != 0 }},
	{"aligned-checker", "D", "on its own color of a chessboard", func(x, y, _ int) bool { return (x+y)%2 == 0 }},
	{"euclidean", "2", "in a straight line", func(x, y, radius int) bool { return x*x+y*y <= radius*radius }},
	{Hex, "H", "on a hexagonal lattice", func(x, y, radius int) bool { return abs(x-y) <= radius }},
	{"asterisk", "A", "on the six spokes of a hexagonal lattice",
		func(x, y, _ int) bool { return x == 0 || y == 0 || x == y }},
	{"tripod", "3", "on three spokes of a hexagonal lattice",
		func(x, y, _ int) bool { return x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0 }},
	{tent, "G", "along each axis, and the cell itself", func(int, int, int) bool { return true }},
}

// hexagonalShapes are those that are drawn on hexagons.
var hexagonalShapes = []Shape{Hex, "asterisk", "tripod"}

// planeShapeOf returns the entry for a shape, or nil.
func planeShapeOf(shape Shape) *planeShape {
	for i := range planeShapes {
		if planeShapes[i].shape == shape {
			return &planeShapes[i]
		}
	}
	return nil
}

// weightAt returns how often the cell at an offset counts, which may be 0.
func (p *planeShape) weightAt(x, y, radius int) int {
	switch {
	case p.shape == tent:
		return (radius + 1 - abs(x)) * (radius + 1 - abs(y))
	case p.holds(x, y, radius):
		return 1
	}
	return 0
}

func withPlaneLetters(letters map[Shape]string) map[Shape]string {
	for _, plane := range planeShapes {
		letters[plane.shape] = plane.letter
	}
	return letters
}

// checkPlaneShape also allows Golly's hexagonal neighborhood in 3D.
func checkPlaneShape(shape Shape, dims, radius int) error {
	switch {
	case shape == tent && radius > maxTentRadius:
		return fmt.Errorf("the radius of the %s neighborhood is 1 to %d, not %d", shape, maxTentRadius, radius)
	case dims == 2, shape == Hex && dims == 3 && radius == 1:
		return nil
	case shape == Hex:
		return errors.New("the hex neighborhood needs 2 or 3 dimensions, and in 3 a radius of 1")
	}
	return fmt.Errorf("the %s neighborhood needs 2 dimensions", shape)
}
