package sparse

import (
	"iter"
	"math/big"
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// binaryPlanes returns a tile's states in binary, which may be a copy.
func (p *plan) binaryPlanes(t *tile) []uint64 {
	if p.Marked == 0 {
		return t.cells
	}
	words := slices.Clone(t.cells)
	p.ToBinary(words, p.layout.Body)
	return words
}

func (e *pattern) Read(dst *space.Grid) {
	for _, t := range space.Within(e.Lattice, e.tiles, dst.Box()) {
		if t.occupied.isEmpty() {
			continue
		}
		overlap := e.boxOf(t).Intersect(dst.Box())
		if overlap.Empty() {
			continue
		}
		words := e.binaryPlanes(t)
		for digit := range e.Digits() {
			dst.Plane(digit).Copy(new(e.bitmap(t, words, digit)), overlap)
		}
	}
}

func (e *pattern) Write(src *space.Grid) error {
	// All the tiles are made first, so that a failure changes no cell.
	var targets []*tile
	keys := e.Keys(src.Box().Intersect(e.World))
	bringsCells := func(key space.Point) bool {
		if keys.Min == keys.Max && e.World.Covers(src.Box()) {
			return !src.Empty()
		}
		return !src.Occupied().Bounds(e.Tile(key).Intersect(src.Box())).Empty()
	}
	for key := range keys.Points() {
		if e.tiles[key] == nil && !bringsCells(key) {
			continue
		}
		t, err := e.tileAt(key)
		if err != nil {
			return err
		}
		targets = append(targets, t)
	}
	e.clock++
	for _, t := range targets {
		e.paste(t, src)
	}
	return nil
}

func (e *pattern) paste(t *tile, src *space.Grid) {
	box := e.Tile(t.key)
	overlap, last := box.Intersect(src.Box()), e.layout.Dims-1
	e.ToBinary(t.cells, e.layout.Body)
	for digit := range e.Digits() {
		var from *space.Bitmap
		if digit < src.Planes() {
			from = src.Plane(digit)
		}
		new(e.bitmap(t, t.cells, digit)).Copy(from, overlap)
	}
	e.FromBinary(t.cells, e.layout.Body)

	before := t.occupied
	written := span{int(overlap.Min[last] - box.Min[last]), int(overlap.Max[last]-box.Min[last]) + 1}
	t.occupied.span = t.occupied.span.with(written)
	t.isCounted = false
	e.count(t)
	e.passOn(t, before.with(t.occupied))
	t.version = e.clock
}

func (e *pattern) Regions(within space.Box) iter.Seq2[space.Box, uint64] {
	return func(yield func(space.Box, uint64) bool) {
		for _, t := range e.all {
			e.count(t)
			if t.population == 0 {
				continue
			}
			if box := e.boxOf(t); !box.Intersect(within).Empty() && !yield(box, t.version) {
				return
			}
		}
	}
}

func (e *pattern) Population() *big.Int {
	total := 0
	for _, t := range e.all {
		e.count(t)
		total += t.population
	}
	return big.NewInt(int64(total))
}

func (e *pattern) Bounds() space.Box {
	bounds := space.NoBox()
	for box := range e.Regions(e.World) {
		if e.rows > 1 && !bounds.Covers(box) { // a region takes in all the rows of its layers
			cells := space.NewGrid(box)
			e.Read(cells)
			box = cells.Bounds()
		}
		bounds = bounds.Union(box)
	}
	return bounds
}
