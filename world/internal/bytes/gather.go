package bytes

import "github.com/voxlife/voxlife/world/space"

// gather fills cells with what is in box, or stands for it beyond the edges.
func (e *byteTiles) gather(cells []uint8, box space.Box) {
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
func (e *byteTiles) copyBox(cells []uint8, box *space.Box, t *tile, part space.Box) {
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
		row, p[0] = row[length:], p[0]+length
	}
}
