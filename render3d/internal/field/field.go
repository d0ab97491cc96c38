// Package field turns a frame into the texels that field.glsl reads. It has no OpenGL.
//
// A field has four bytes for every cell, where the volume of plain cubes has a few bits.
// In return a shader gets all it needs of a cell from one fetch, and can blend between cells.
package field

import (
	"math"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/world/space"
)

// A Texel is one cell.
type Texel struct {
	// State and Tint are the cell's own. In a kind that spreads, a dead cell has those of a live one that it touches.
	State, Tint uint8
	// Amount is how much matter there is, where fullAmount is that of a live and opaque cell.
	Amount uint8
	// Skip is the side of the aligned cube around the cell in which there is nothing to draw, or 0.
	Skip uint8
}

const (
	// fullAmount leaves room above it, which the smooth style needs to keep a lone cell in sight.
	fullAmount = 160
	// maxSkip is the longest skip. The boxes that are encoded must be aligned to it.
	maxSkip = 8
	// TexelBytes is the size of a [Texel].
	TexelBytes = 4
)

// Nothing is a cell that is far from any live one.
var Nothing = Texel{Skip: maxSkip}

// Box returns what a field of these chunks covers. Its margin holds what spreads, and what is read around that.
func Box(chunks space.Box) space.Box { return chunks.Grow(3, maxSkip) }

// A Kind says what a field's amounts are.
type Kind int

// The kinds. The last two spread: a live cell shows in the cells that touch it.
const (
	Solids Kind = iota // each cell's opacity
	Smooth             // a blur of the cells, for a surface to be drawn through
	Cloud              // each cell's opacity, or how full its block is
)

// A Recipe is all that texels depend on, besides the cells.
type Recipe struct {
	kind Kind
	tint coloring.Tint
	// continuous says that a state is how full its cell is.
	continuous bool
	// amounts has that of each state.
	amounts [math.MaxUint8 + 1]uint8
}

// NewRecipe returns the recipe for a kind of field.
func NewRecipe(kind Kind, tint coloring.Tint, opacityOf func(state uint8) float64) Recipe {
	recipe := Recipe{kind: kind, tint: tint}
	for state := 1; state < len(recipe.amounts); state++ {
		recipe.amounts[state] = uint8(math.Round(fullAmount * opacityOf(uint8(state))))
	}
	return recipe
}

// Continuous returns the recipe for cells whose states say how full they are. That changes nothing for [Solids].
func (r Recipe) Continuous() Recipe {
	r.continuous = true
	return r
}

// amountOf returns that of a cell.
func (r *Recipe) amountOf(state uint8) uint8 {
	if r.continuous && r.kind == Cloud {
		return shareOf(r.amounts[state], state)
	}
	return r.amounts[state]
}

// shareOf returns so many 255ths of an amount, rounded up.
func shareOf(amount, share uint8) uint8 {
	return uint8((int(share)*int(amount) + math.MaxUint8 - 1) / math.MaxUint8)
}

// Encode returns the texels of a box of a frame, x fastest, and the bounds of those that are not empty.
func (r *Recipe) Encode(frame *space.Frame, box space.Box) ([]Texel, space.Box) {
	around := newBlock(box)
	cells := around.read(frame, func(c *space.Chunk) *space.Grid { return c.Cells })
	live := mapped(cells, func(state uint8) uint8 { return min(state, 1) })
	states, amounts := cells, mapped(cells, r.amountOf)
	if frame.Window.Level > 0 {
		states, amounts = live, mapped(cells, r.amountOfBlock)
	}
	tints := r.tints(frame, around, states, live)
	if r.kind != Solids {
		states, tints = around.spread(states, tints)
	}
	var blurred []uint8
	switch {
	case r.kind != Smooth:
	case r.continuous && frame.Window.Level == 0:
		amounts = around.blur(cells) // so the surface, at half of fullAmount, is where a cell is about a third full
	default:
		blurred = around.sweep(live, 2)
		amounts = smoothAmounts(live, blurred)
	}

	texels := make([]Texel, 0, int(box.Volume()))
	for start := range box.Rows() {
		first := around.index(start)
		for i := first; i < first+around.width-2; i++ {
			texel := Texel{State: states[i], Tint: tints[i], Amount: amounts[i]}
			isBuried := blurred != nil && blurred[i] == blurTotal
			if isBuried {
				texel.Skip = 1
			}
			texels = append(texels, texel)
		}
	}
	return texels, setSkips(texels, box)
}

// amountOfBlock returns that of a block of a reduced frame. Only a cloud shows how full it is.
func (r *Recipe) amountOfBlock(fullness uint8) uint8 {
	if fullness > 0 && r.kind != Cloud {
		return r.amounts[1]
	}
	return shareOf(r.amounts[1], fullness)
}

func (r *Recipe) tints(frame *space.Frame, around block, states, live []uint8) []uint8 {
	switch r.tint {
	case coloring.Heat:
		return around.read(frame, func(c *space.Chunk) *space.Grid { return c.Heat })
	case coloring.Neighbors:
		counts := around.sweep(live, 1)
		for i := range counts {
			counts[i] -= live[i]
		}
		return counts
	case coloring.State, coloring.NoTint:
	}
	return states
}

func mapped(values []uint8, change func(uint8) uint8) []uint8 {
	var table [math.MaxUint8 + 1]uint8
	for value := range table {
		table[value] = change(uint8(value))
	}
	changed := make([]uint8, len(values))
	for i, value := range values {
		changed[i] = table[value]
	}
	return changed
}
