package bytes

import (
	stdbytes "bytes"
	"context"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

func countLive(cells []uint8) int { return len(cells) - stdbytes.Count(cells, []byte{0}) }

func allDead(cells []uint8) bool { return countLive(cells) == 0 }

// Step implements [engine.Engine].
func (e *Engine) Step(ctx context.Context, n int64) (int64, error) {
	e.cancelled = ctx.Done()
	for done := range n {
		if err := e.wake(); err != nil {
			return done, err
		}
		if len(e.active) == 0 {
			if (n-done)%2 == 1 {
				slices.Reverse(e.spec.Rules[:])
			}
			break
		}
		for len(e.blocks) < min(e.spec.Threads, len(e.active)) {
			e.blocks = append(e.blocks, new(rules.Block))
		}
		if e.team.Run(e.spec.Threads, len(e.active)); engine.Cancelled(e.cancelled) {
			return done, ctx.Err() // the active tiles stay so, with their cells untouched
		}
		e.commit()
		e.spec.Progress.Add(1)
	}
	return n, nil
}

func (e *Engine) commit() {
	e.clock++
	for _, t := range e.active {
		if t.stirred, t.changed = true, t.nextChanged; !t.changed.Empty() {
			t.cells, t.next, t.version = t.next, t.cells, e.clock
		}
		if e.spec.Alternating && !allDead(t.cells) { // still under one rule is not still under the other
			t.changed = t.box
		}
	}
	slices.Reverse(e.spec.Rules[:])
	e.round++
	clear(e.edgesDone)
	e.stirred, e.active = e.active, e.stirred
}

// wake finds the tiles that must step, and frees those left empty. After a failure it can be called again.
func (e *Engine) wake() error {
	for _, t := range e.stirred {
		if err := e.wakeAround(t.changed.Grow(e.dims, e.reach)); err != nil {
			return err
		}
	}
	for _, t := range e.stirred {
		if t.stirred = false; t.round != e.round && allDead(t.cells) {
			if delete(e.tiles, t.key); len(e.spare) < 8 {
				e.spare = append(e.spare, t)
			}
		}
	}
	clear(e.stirred)
	e.stirred = e.stirred[:0]
	return nil
}

// wakeAround wakes the tiles that meet box, which may reach over the world's edges.
func (e *Engine) wakeAround(box space.Box) error {
	if e.World.Covers(box) || !e.spec.Topology.Plain() {
		return e.wakeInside(box)
	}
	for i := range e.dims {
		axis := e.spec.Topology.Axis(i)
		if !axis.Bounded || axis.Boundary != space.Wrap || box.Min[i] >= axis.Min && box.Max[i] <= axis.Max {
			continue
		}
		wrapped := box
		if box.Min[i] < axis.Min {
			wrapped.Min[i], wrapped.Max[i] = max(axis.Min, box.Min[i]+axis.Size()), axis.Max
			box.Min[i] = axis.Min
		} else {
			wrapped.Min[i], wrapped.Max[i] = axis.Min, min(axis.Max, box.Max[i]-axis.Size())
			box.Max[i] = axis.Max
		}
		if err := e.wakeAround(wrapped); err != nil {
			return err
		}
		return e.wakeAround(box)
	}
	return e.wakeInside(box)
}

// wakeInside wakes the tiles in box. If box crosses a twisted edge it also wakes all the tiles along the edges.
func (e *Engine) wakeInside(box space.Box) error {
	keys := e.Keys(box.Intersect(e.World))
	for key := range keys.Points() {
		if err := e.activate(key); err != nil {
			return err
		}
	}
	if e.spec.Topology.Plain() || e.World.Covers(box) {
		return nil
	}
	for i := range e.dims {
		if e.spec.Topology.Axis(i).Bounded {
			keys.Min[i], keys.Max[i] = e.AllKeys.Min[i], e.AllKeys.Max[i]
		}
	}
	if e.edgesDone[keys] {
		return nil
	}
	for key := range keys.Points() {
		if !e.World.Covers(e.Tile(key).Grow(e.dims, e.reach)) {
			if err := e.activate(key); err != nil {
				return err
			}
		}
	}
	e.edgesDone[keys] = true
	return nil
}

func (e *Engine) activate(key space.Point) error {
	t, err := e.tileAt(key)
	if err == nil && t.round != e.round {
		t.round, e.active = e.round, append(e.active, t)
	}
	return err
}

func (e *Engine) stepTile(worker, task int) {
	if engine.Cancelled(e.cancelled) {
		return
	}
	block, t := e.blocks[worker], e.active[task]
	var size [space.MaxDims]int
	for axis, n := range t.box.Size() {
		size[axis] = int(n)
	}
	block.Resize(size[:e.dims], int(e.reach))
	e.gather(block.In, t.box.Grow(e.dims, e.reach))
	own := block.Out
	block.Out = t.next
	e.spec.Rules[0].Step(block)
	block.Out = own
	t.nextChanged = e.difference(t)
}

// difference returns the box around the cells that the step changed.
func (e *Engine) difference(t *tile) space.Box {
	changed := space.Box{Min: t.box.Max.Add(space.Point{1}), Max: t.box.Min.Sub(space.Point{1})}
	width, at := int(t.box.Size()[0]), 0
	left, right := width, -1
	for start := range t.box.Rows() {
		was, is := t.cells[at:][:width], t.next[at:][:width]
		if at += width; stdbytes.Equal(was, is) {
			continue
		}
		for x := 0; x < left; x++ {
			if was[x] != is[x] {
				left = x
			}
		}
		for x := width - 1; x > right; x-- {
			if was[x] != is[x] {
				right = x
			}
		}
		for axis := 1; axis < e.dims; axis++ {
			changed.Min[axis], changed.Max[axis] = min(changed.Min[axis], start[axis]), max(changed.Max[axis], start[axis])
		}
	}
	changed.Min[0], changed.Max[0] = t.box.Min[0]+int64(left), t.box.Min[0]+int64(right)
	return changed
}

// gather fills cells with what is in box, or stands for it beyond the edges.
func (e *Engine) gather(cells []uint8, box space.Box) {
	clear(cells)
	inside := box.Intersect(e.World)
	for key := range e.Keys(inside).Points() {
		if t := e.tiles[key]; t != nil {
			e.copyBox(cells, &box, t, inside.Intersect(t.box))
		}
	}
	if inside == box {
		return
	}
	width := box.Size()[0]
	before, after := inside.Min[0]-box.Min[0], inside.Max[0]-box.Min[0]+1
	var recent *tile
	for start := range box.Rows() {
		row := cells[:width]
		cells = cells[width:]
		if !inside.Contains(start.Add(space.Point{before})) {
			e.gatherOutside(row, start, &recent)
			continue
		}
		e.gatherOutside(row[:before], start, &recent)
		e.gatherOutside(row[after:], start.Add(space.Point{after}), &recent)
	}
}

// copyBox copies part of a tile into the cells of box, a sheet of rows at a time.
func (e *Engine) copyBox(cells []uint8, box *space.Box, t *tile, part space.Box) {
	size, toStride, fromStride := part.Size(), int(box.Size()[0]), int(t.box.Size()[0])
	part.Max[1] = part.Min[1]
	for corner := range part.Rows() {
		to, from := index(box, &corner, e.dims), index(&t.box, &corner, e.dims)
		for y := range int(size[1]) {
			copy(cells[to+y*toStride:][:size[0]], t.cells[from+y*fromStride:])
		}
	}
}

// gatherOutside fills a row that starts at p by way of the topology. recent saves looking up the same tile again.
func (e *Engine) gatherOutside(row []uint8, p space.Point, recent **tile) {
	for len(row) > 0 {
		q, step, length, wall := e.spec.Topology.Trace(p, int64(len(row)))
		switch wall {
		case space.LiveWall:
			for x := range row[:length] {
				row[x] = 1
			}
		case space.NoWall:
			t := *recent
			if t == nil || !t.box.Contains(q) {
				t = e.tiles[e.Key(q)]
				*recent = t
			}
			before := (q[0] - e.Origin[0]) % e.Side[0]
			if before < 0 {
				before += e.Side[0]
			}
			if step > 0 {
				length = min(length, e.Side[0]-before)
			} else {
				length = min(length, before+1)
			}
			if t != nil {
				at := index(&t.box, &q, e.dims)
				for x := range row[:length] {
					row[x] = t.cells[at+x*int(step)]
				}
			}
		}
		row, p[0] = row[length:], p[0]+length
	}
}
