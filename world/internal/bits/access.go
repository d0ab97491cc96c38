package bits

import (
	"iter"
	"math/big"
	mathbits "math/bits"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/space"
)

// bitmap lays one plane of words over the tile at key.
func (g *geometry) bitmap(key space.Point, words []uint64, plane int) *space.Bitmap {
	return &space.Bitmap{Words: words[plane*g.Body+g.first:], Origin: g.Box(key).Min, Stride: g.Stride}
}

// binaryPlanes returns a tile's present states in binary. It uses buffer if they need converting.
func (e *Engine) binaryPlanes(t *tile, buffer *[]uint64) []uint64 {
	if e.planes == 1 {
		return t.phases[e.now].cells
	}
	*buffer = append((*buffer)[:0], t.phases[e.now].cells...)
	circuit.ToBinary(*buffer, e.Body)
	return *buffer
}

// occupiedPlane returns the plane of a tile's cells that are not dead. It may use buffer.
func (e *Engine) occupiedPlane(t *tile, buffer *[]uint64) []uint64 {
	cells := t.phases[e.now].cells
	if e.planes == 1 {
		return cells
	}
	*buffer = append((*buffer)[:0], cells[:e.Body]...)
	plane := *buffer
	for cells = cells[e.Body:]; len(cells) > 0; cells = cells[e.Body:] {
		for i := range plane {
			plane[i] |= cells[i]
		}
	}
	return plane
}

// Read implements [engine.Engine].
func (e *Engine) Read(dst *space.Grid) {
	var buffer []uint64
	for key, t := range space.Within(e.Lattice, e.tiles, dst.Box()) {
		if t.phases[e.now].occupied == 0 {
			continue
		}
		words, overlap := e.binaryPlanes(t, &buffer), e.Tile(key).Intersect(dst.Box())
		for digit := range mathbits.Len(uint(e.spec.Rules[0].States() - 1)) {
			dst.Plane(digit).Copy(e.bitmap(key, words, digit), overlap)
		}
	}
}

// Write implements [engine.Engine].
func (e *Engine) Write(src *space.Grid) error {
	var targets []*tile
	occupied := src.Occupied()
	for key := range e.Keys(src.Box().Intersect(e.World)).Points() {
		if e.tiles[key] == nil && occupied.Bounds(e.Tile(key).Intersect(src.Box())).Empty() {
			continue
		}
		t, err := e.tileAt(key)
		if err != nil {
			return err
		}
		e.touch(t, e.liveFaces(t))
		targets = append(targets, t)
	}
	for _, t := range targets {
		e.unshare(t, e.now)
		words, overlap := t.phases[e.now].cells, e.Tile(t.key).Intersect(src.Box())
		circuit.ToBinary(words, e.Body)
		for digit := range e.planes {
			var from *space.Bitmap
			if digit < src.Planes() {
				from = src.Plane(digit)
			}
			e.bitmap(t.key, words, digit).Copy(from, overlap)
		}
		circuit.FromBinary(words, e.Body)
		var all uint64
		for _, word := range words {
			all |= word
		}
		t.phases[e.now].occupied = all
		t.changed |= e.liveFaces(t)
	}
	return nil
}

// Regions implements [engine.Engine].
func (e *Engine) Regions(within space.Box) iter.Seq2[space.Box, uint64] {
	return func(yield func(space.Box, uint64) bool) {
		for key, t := range space.Within(e.Lattice, e.tiles, within) {
			all := t.phases[e.now].occupied
			if all == 0 {
				continue
			}
			box := e.Tile(key)
			box.Min[0], box.Max[0] = box.Min[0]+int64(mathbits.TrailingZeros64(all)), box.Min[0]+int64(mathbits.Len64(all)-1)
			if !yield(box, t.phases[e.now].version) {
				return
			}
		}
	}
}

// Population implements [engine.Engine].
func (e *Engine) Population() *big.Int {
	var buffer []uint64
	var total int64
	for _, t := range e.tiles {
		if t.phases[e.now].population == 0 && t.phases[e.now].occupied != 0 {
			count := 0
			for _, word := range e.occupiedPlane(t, &buffer) {
				count += mathbits.OnesCount64(word)
			}
			t.phases[e.now].population = int32(count)
		}
		total += int64(t.phases[e.now].population)
	}
	return big.NewInt(total)
}

// Bounds implements [engine.Engine].
func (e *Engine) Bounds() space.Box {
	var buffer []uint64
	bounds := space.NoBox()
	for key, t := range e.tiles {
		if box := e.Tile(key); t.phases[e.now].occupied != 0 && !bounds.Covers(box) {
			bounds = bounds.Union(e.bitmap(key, e.occupiedPlane(t, &buffer), 0).Bounds(box))
		}
	}
	return bounds
}
