// Package bytes is the engine for every rule: a byte per cell, in tiles that the rule itself steps.
//
// A tile rests once nothing within its reach has changed for a whole time period of the rule, since it has then
// met every phase with the cells that it has now. Under a rule with no period, only empty space rests.
// Of a tile that does not rest, only the box within reach of what changed is stepped.
package bytes

import (
	stdbytes "bytes"
	"iter"
	"math/big"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// Kind is the engine's entry in the list.
var Kind = engine.Kind{Name: "bytes", New: newByteTiles}

// A byteTiles implements [engine.Engine].
type byteTiles struct {
	spec engine.Spec
	engine.Tiling
	dims       int
	reach      int64
	generation int64
	tiles      map[space.Point]*tile
	spare      []*tile
	tileBytes  int64

	clock     uint64  // ticks at each step and edit, and gives tiles their versions
	round     uint64  // the step that tiles are being woken for
	recent    []*tile // the tiles that last stepped or were edited
	active    []*tile
	edgesDone map[space.Box]bool // the slabs whose edge tiles this round has woken
	blocks    []*rules.Block     // one for each worker
	team      engine.Team
	cancelled <-chan struct{}
}

type tile struct {
	key         space.Point
	box         space.Box
	cells, next []uint8 // over box, x fastest
	// unsettled holds the cells around which the next step must be made, and stepsLeft says for how many steps.
	unsettled space.Box
	stepsLeft int
	due       space.Box // the cells that the step in hand may change
	changed   space.Box // and those that it has
	round     uint64    // the last that it was woken for
	version   uint64
	isRecent  bool
}

// By dimension, a tile's side is at least leastSides, and sidesPerReach times the reach.
// That keeps the halo a bounded share of the work.
var (
	leastSides    = []int64{1: 4096, 128, 32, 12, 6, 4}
	sidesPerReach = []int64{1: 8, 4, 3, 2, 1, 1}
)

// Long sums go a row at a time, so along x a tile is also widthPerReach times the reach, up to amplyWide.
const (
	widthPerReach = 12
	amplyWide     = 128
)

// tileOverhead is about the bytes of a tile beyond its cells.
const tileOverhead = 500

func newByteTiles(spec engine.Spec) (engine.Engine, error) {
	e := &byteTiles{
		spec:       spec,
		dims:       spec.Topology.Dims(),
		reach:      int64(spec.Rule.Reach()),
		generation: spec.Generation,
		round:      1,
		tiles:      map[space.Point]*tile{},
		edgesDone:  map[space.Box]bool{},
	}
	side := max(leastSides[e.dims], sidesPerReach[e.dims]*e.reach)
	var sides []int64
	for _, axis := range spec.Topology.Axes() {
		sides = append(sides, engine.EvenSide(axis, side))
	}
	width := max(side, min(widthPerReach*e.reach, amplyWide))
	sides[0] = engine.EvenSide(spec.Topology.Axis(0), width)
	e.Tiling = engine.NewTiling(spec.Topology, sides)
	e.tileBytes = 2*int64(e.Box(space.Point{}).Volume()) + tileOverhead
	e.team.Do = e.stepTile
	if !spec.FillsEmptySpace() {
		return e, nil
	}
	if err := space.CheckMemory("the world", e.MemoryFor(e.World), spec.MaxMemory); err != nil {
		return nil, err
	}
	for key := range e.AllKeys.Points() {
		t, err := e.tileAt(key)
		if err != nil {
			return nil, err
		}
		e.markEdited(t)
	}
	return e, nil
}

func (e *byteTiles) Close() {
	e.tiles, e.spare, e.recent, e.active, e.blocks = nil, nil, nil, nil, nil
}

func (e *byteTiles) tileAt(key space.Point) (*tile, error) {
	t := e.tiles[key]
	if t != nil {
		return t, nil
	}
	if err := e.CheckRange(key); err != nil {
		return nil, err
	}
	if err := space.CheckMemory("the world", float64(e.Memory()+e.tileBytes), e.spec.MaxMemory); err != nil {
		return nil, err
	}
	if last := len(e.spare) - 1; last >= 0 {
		t, e.spare = e.spare[last], e.spare[:last]
	} else {
		n := int(e.Box(key).Volume())
		t = &tile{cells: make([]uint8, n), next: make([]uint8, n)}
	}
	n := int(e.Tile(key).Volume())
	*t = tile{key: key, box: e.Tile(key), cells: t.cells[:n], next: t.next[:n], unsettled: space.NoBox()}
	clear(t.cells)
	e.tiles[key] = t
	return t, nil
}

func (e *byteTiles) markEdited(t *tile) {
	if !t.isRecent {
		t.isRecent = true
		e.recent = append(e.recent, t)
	}
	e.clock++
	t.version = e.clock
	t.unsettled = t.box
	t.stepsLeft = e.stepsToSettle()
}

// index returns the place of p among the cells of box, x fastest.
func index(box *space.Box, p *space.Point, dims int) int {
	var at int64
	for axis := dims - 1; axis >= 0; axis-- {
		at = at*(box.Max[axis]-box.Min[axis]+1) + p[axis] - box.Min[axis]
	}
	return int(at)
}

// rows visits the part of each row of a tile that is in box.
func (e *byteTiles) rows(t *tile, box space.Box) iter.Seq2[space.Point, []uint8] {
	return func(yield func(space.Point, []uint8) bool) {
		box = box.Intersect(t.box)
		width := box.Size()[0]
		for start := range box.Rows() {
			if !yield(start, t.cells[index(&t.box, &start, e.dims):][:width]) {
				return
			}
		}
	}
}

func (e *byteTiles) Read(dst *space.Grid) {
	for _, t := range space.Within(e.Lattice, e.tiles, dst.Box()) {
		for start, row := range e.rows(t, dst.Box()) {
			if !allDead(row) {
				dst.WriteRow(start, row)
			}
		}
	}
}

func (e *byteTiles) Write(src *space.Grid) error {
	var targets []*tile
	occupied := src.Occupied()
	for key := range e.Keys(src.Box().Intersect(e.World)).Points() {
		if e.tiles[key] != nil || !occupied.Bounds(e.Tile(key).Intersect(src.Box())).Empty() {
			t, err := e.tileAt(key)
			if err != nil {
				return err
			}
			e.markEdited(t)
			targets = append(targets, t)
		}
	}
	for _, t := range targets {
		for start, row := range e.rows(t, src.Box()) {
			src.ReadRow(start, row)
		}
	}
	return nil
}

func (e *byteTiles) Regions(within space.Box) iter.Seq2[space.Box, uint64] {
	return func(yield func(space.Box, uint64) bool) {
		for _, t := range space.Within(e.Lattice, e.tiles, within) {
			if !yield(t.box, t.version) {
				return
			}
		}
	}
}

func (e *byteTiles) Population() *big.Int {
	total := 0
	for _, t := range e.tiles {
		total += countLive(t.cells)
	}
	return big.NewInt(int64(total))
}

func (e *byteTiles) Bounds() space.Box {
	bounds := space.NoBox()
	for _, t := range e.tiles {
		if bounds.Covers(t.box) {
			continue
		}
		for start, row := range e.rows(t, t.box) {
			if allDead(row) {
				continue
			}
			live := space.Box{Min: start, Max: start}
			live.Min[0] += int64(len(row) - len(stdbytes.TrimLeft(row, dead)))
			live.Max[0] += int64(len(stdbytes.TrimRight(row, dead)) - 1)
			bounds = bounds.Union(live)
		}
	}
	return bounds
}

func (e *byteTiles) Memory() int64 { return int64(len(e.tiles)) * e.tileBytes }

func (e *byteTiles) MemoryFor(box space.Box) float64 {
	return e.Keys(box).Volume() * float64(e.tileBytes)
}

func (e *byteTiles) SetMaxMemory(bytes int64) { e.spec.MaxMemory = bytes }
