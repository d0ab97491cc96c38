package bytes

import "github.com/voxlife/voxlife/world/space"

// A boxOfCells has the cells of a box, x fastest.
type boxOfCells struct {
	cells []uint8
	box   space.Box
}

// gather fills cells with what is in box, or stands for it beyond the edges.
func (e *byteTiles) gather(cells []uint8, box space.Box) {
	clear(cells)
	if e.spec.Topology.Plain() {
		e.gatherWrapped(boxOfCells{cells, box}, e.dims-1)
		return
	}
	e.gatherInside(boxOfCells{cells, box})
	inside := box.Intersect(e.World)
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

// gatherWrapped is gather for edges that wrap or are dead, along the axes up to the last.
// It lays the box over the world once for each way in which whole turns of the wrapping axes make the two meet.
func (e *byteTiles) gatherWrapped(into boxOfCells, last int) {
	if last < 0 {
		e.gatherInside(into)
		return
	}
	axis := e.spec.Topology.Axis(last)
	if !axis.Bounded || axis.Boundary != space.Wrap {
		e.gatherWrapped(into, last-1)
		return
	}
	var turn space.Point
	turn[last] = axis.Size()
	for into.box.Max[last] > axis.Max {
		into.box = into.box.Translate(space.Point{}.Sub(turn))
	}
	for ; into.box.Min[last] <= axis.Max; into.box = into.box.Translate(turn) {
		e.gatherWrapped(into, last-1)
	}
}

// gatherInside copies the cells that a box has of the world.
func (e *byteTiles) gatherInside(into boxOfCells) {
	inside := into.box.Intersect(e.World)
	if inside.Empty() {
		return
	}
	for key := range e.Keys(inside).Points() {
		if t := e.tiles[key]; t != nil {
			copyBox(into, boxOfCells{t.cells, t.box}, inside.Intersect(t.box), e.dims)
		}
	}
}

// copyBox copies a part that two boxes share, a sheet of rows at a time.
func copyBox(into, from boxOfCells, part space.Box, dims int) {
	size, toStride, fromStride := part.Size(), int(into.box.Size()[0]), int(from.box.Size()[0])
	part.Max[1] = part.Min[1]
	for corner := range part.Rows() {
		to, at := index(&into.box, &corner, dims), index(&from.box, &corner, dims)
		for y := range int(size[1]) {
			copy(into.cells[to+y*toStride:][:size[0]], from.cells[at+y*fromStride:])
		}
	}
}

// gatherOutside fills a row that starts at p by way of the topology. recent saves looking up the same tile again.
func (e *byteTiles) gatherOutside(row []uint8, p space.Point, recent **tile) {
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
		row = row[length:]
		p[0] += length
	}
}
