// Package patterns is cells at rest: a codec for each file format, apgcodes, and the embedded library.
//
// [Decode] recognizes a format by its content. It reads a stream, and stops as
// soon as the cells would pass its memory limit, however small the file.
package patterns

import (
	"errors"
	"fmt"

	"github.com/voxlife/voxlife/world/space"
)

// A Pattern is cells, and whatever their file says of them.
type Pattern struct {
	Name, Author string
	Comments     []string
	// Rule is spelt as in the file, with any suffix for one of Golly's grids. It is "" if there is none.
	Rule string
	// RuleText is the text of a rule file that follows the cells of an RLE file, and LinesBeforeRule says where.
	RuleText        string
	LinesBeforeRule int
	Generation      int64
	Dims            int
	Cells           space.Source
	// Placed says that the file states coordinates. If not, the cells lie in a box of the given Size at the origin.
	Placed bool
	Size   space.Point
	// Centered says that it belongs around the origin of an infinite axis, where the slices of a new view lie.
	Centered bool
	// Topology has no dimensions unless the format itself states one.
	Topology space.Topology
	// YUp says that the format is meant to be seen with y upward.
	YUp bool
	// Colored says that the states are a picture's colors, which need not suit any rule.
	Colored bool
	// HasAges says that, if the rule has only two states, any higher one tells a live cell's age.
	HasAges bool
	// Palette has the color of each state from 1, as 0xRRGGBB, for writing a format that holds colors. It may be empty.
	Palette []uint32
	// CutShort says that the file ends before the size that it states, with no mark of its end.
	CutShort bool
	// List has every pattern of a file that may hold several, of which this is the first.
	List []Entry
	// Notes tell of what the file holds and the reader left out, which the user should hear of.
	Notes []string
}

// MapStates replaces the state of every live cell, without expanding a tree.
func (p *Pattern) MapStates(change func(uint8) uint8) {
	changeGrid := func(grid *space.Grid) *space.Grid {
		changed := space.NewGrid(grid.Box())
		for at, state := range grid.All() {
			changed.Set(at, change(state))
		}
		return changed
	}
	tree, ok := p.Cells.(*space.Tree)
	if !ok {
		cells := space.NewCells(p.Dims)
		for chunk := range p.Cells.Chunks() {
			cells.Paste(changeGrid(chunk))
		}
		p.Cells = cells
		return
	}
	known := map[*space.Node]*space.Node{nil: nil}
	var visit func(*space.Node) *space.Node
	visit = func(node *space.Node) *space.Node {
		if _, ok := known[node]; !ok {
			changed := &space.Node{Level: node.Level}
			if node.Leaf != nil {
				changed.Leaf = changeGrid(node.Leaf)
			}
			for _, child := range node.Children {
				changed.Children = append(changed.Children, visit(child))
			}
			known[node] = changed
		}
		return known[node]
	}
	p.Cells = &space.Tree{Dims: tree.Dims, Root: visit(tree.Root)}
}

// MaxState returns the highest state of any cell.
func (p *Pattern) MaxState() uint8 {
	if tree, ok := p.Cells.(*space.Tree); ok {
		return tree.MaxState()
	}
	var highest uint8
	for chunk := range p.Cells.Chunks() {
		highest = max(highest, chunk.MaxState())
	}
	return highest
}

var errOutOfRange = fmt.Errorf("a cell lies past the coordinate limit of ±%d", int64(space.MaxCoordinate))

var errCutShort = errors.New("the file is cut short")

// A canvas takes cells from a reader, within a memory limit.
type canvas struct {
	*space.Cells
	limit int64
}

func newCanvas(dims int, limit int64) canvas { return canvas{space.NewCells(dims), limit} }

func (c canvas) add(run space.Run) error {
	err := c.check(run)
	if err == nil {
		c.SetRun(run)
	}
	return err
}

// check says why a run cannot be added, or is nil.
func (c canvas) check(run space.Run) error {
	box := space.BoxOfSize(run.Start, run.Length)
	if run.Length > space.MaxCoordinate || !space.Everywhere().Covers(box) {
		return errOutOfRange
	}
	need := float64(c.Bytes())
	if run.Length > 1024 {
		need += c.BytesFor(box, int(run.State)+1)
	}
	return space.CheckMemory("the pattern", need, c.limit)
}

func (c canvas) set(p space.Point, state uint8) error {
	return c.add(space.Run{Start: p, Length: 1, State: state})
}

// unplaced finishes a pattern whose file states no coordinates, growing its stated size to hold its cells.
func (p *Pattern) unplaced(cells *space.Cells) *Pattern {
	p.Cells, p.Dims = cells, cells.Dims()
	bounds := cells.Bounds()
	for axis := range p.Size {
		p.Size[axis] = max(p.Size[axis], 1)
		if !bounds.Empty() {
			p.Size[axis] = max(p.Size[axis], bounds.Max[axis]+1)
		}
	}
	return p
}
