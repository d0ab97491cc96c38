package mesh

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/world/space"
)

// A welder adds exposed faces to a solid, so that they share their vertices.
//
// A face is two triangles if it is still a square. If a neck has bent it, or it is to be smoothed,
// it is a fan of triangles around a vertex at its middle.
type welder struct {
	*Solid
	frame   *space.Frame
	corners map[place]weldedCorner
	middles map[edgeKey]uint32
	// slack has how far smoothing may move each vertex, and links the pairs of vertices that pull on each other.
	slack []float32
	links [][2]uint32
}

// A place is a point of the lattice, from the solid's origin.
type place [3]int32

// A weldedCorner has a vertex for each of its fans, from first on.
type weldedCorner struct {
	first uint32
	cells corner
}

// An edgeKey is twice the middle of an edge. At a neck, which has two edges in one place, side tells them apart.
type edgeKey struct {
	twiceMiddle place
	side        [3]int8
}

func newWelder(solid *Solid) *welder {
	return &welder{
		Solid: solid, frame: solid.scene.Frame, corners: map[place]weldedCorner{}, middles: map[edgeKey]uint32{},
	}
}

func placeOf(p space.Point) place { return place{int32(p[0]), int32(p[1]), int32(p[2])} }

func vectorOf(p space.Point) mgl64.Vec3 {
	return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
}

func (w *welder) newVertex(position mgl64.Vec3, slack float32) uint32 {
	w.vertices = append(w.vertices, position)
	w.slack = append(w.slack, slack)
	return uint32(len(w.vertices) - 1)
}

func (w *welder) add(q quad) {
	var loop, middles []uint32
	isSquare := true
	for i, point := range q.corners {
		vertex := w.cornerVertex(q, point)
		isSquare = isSquare && w.vertices[vertex] == vectorOf(point.Sub(w.origin))
		loop = append(loop, vertex)
		if middle, isNeeded := w.middleVertex(q, point, q.corners[(i+1)%4]); isNeeded {
			loop = append(loop, middle)
			middles = append(middles, middle)
		}
	}
	before := len(w.triangles)
	if isSquare && len(middles) == 0 {
		w.triangles = append(w.triangles, [3]uint32{loop[0], loop[1], loop[2]}, [3]uint32{loop[0], loop[2], loop[3]})
	} else {
		w.addFan(q, loop, middles)
	}
	added := uint8(len(w.triangles) - before)
	w.facets = append(w.facets, facet{triangles: added, state: w.frame.At(q.cell), tint: q.tint})
}

func (w *welder) addFan(q quad, loop, middles []uint32) {
	hub := w.newVertex(w.centerOf(q), hubSlack)
	for i, vertex := range loop {
		w.triangles = append(w.triangles, [3]uint32{hub, vertex, loop[(i+1)%len(loop)]})
	}
	if !w.isSmooth() {
		return
	}
	// The face on the other side of an edge runs along it the other way, and so adds the link to its other end.
	for i, middle := range middles {
		w.links = append(w.links, [2]uint32{loop[2*i], middle}, [2]uint32{middle, hub})
	}
}

func (w *welder) centerOf(q quad) mgl64.Vec3 {
	return vectorOf(q.corners[0].Sub(w.origin)).Add(vectorOf(q.corners[2].Sub(w.origin))).Mul(0.5)
}

// cornerVertex returns the vertex that a face has at one of its corners.
func (w *welder) cornerVertex(q quad, point space.Point) uint32 {
	lowest := point.Sub(space.Point{1, 1, 1})
	key := placeOf(point.Sub(w.origin))
	welded, isKnown := w.corners[key]
	if !isKnown {
		welded = weldedCorner{first: uint32(len(w.vertices)), cells: w.cellsFrom(lowest)}
		for _, offset := range fansByCorner()[welded.cells].offsets {
			w.newVertex(vectorOf(point.Sub(w.origin)).Add(offset), cornerSlack)
		}
		w.corners[key] = welded
	}
	number := func(cell space.Point) int64 {
		at := cell.Sub(lowest)
		return at[0] + 2*at[1] + 4*at[2]
	}
	return welded.first + uint32(fansByCorner()[welded.cells].of[number(q.cell)][number(q.cell.Add(q.normal))])
}

func (w *welder) cellsFrom(lowest space.Point) corner {
	var cells corner
	for i := range int64(8) {
		if w.frame.At(lowest.Add(space.Point{i & 1, i >> 1 & 1, i >> 2})) != 0 {
			cells |= 1 << i
		}
	}
	return cells
}

// middleVertex returns the vertex at the middle of one of a face's edges, if it needs one.
// A neck does, since its two sides may share both their ends.
func (w *welder) middleVertex(q quad, from, to space.Point) (vertex uint32, isNeeded bool) {
	middle := vectorOf(from.Sub(w.origin)).Add(vectorOf(to.Sub(w.origin))).Mul(0.5)
	outward := middle.Sub(w.centerOf(q)).Mul(2)
	beside := q.cell.Add(space.Point{int64(outward[0]), int64(outward[1]), int64(outward[2])})
	isNeck := w.frame.At(beside.Add(q.normal)) != 0 && w.frame.At(beside) == 0
	if !isNeck && !w.isSmooth() {
		return 0, false
	}
	key := edgeKey{twiceMiddle: placeOf(from.Sub(w.origin).Add(to.Sub(w.origin)))}
	if isNeck {
		intoDead := vectorOf(q.normal).Sub(outward)
		key.side = [3]int8{int8(intoDead[0]), int8(intoDead[1]), int8(intoDead[2])}
		middle = middle.Add(intoDead.Mul(separation / 4))
	}
	vertex, isKnown := w.middles[key]
	if !isKnown {
		vertex = w.newVertex(middle, middleSlack)
		w.middles[key] = vertex
	}
	return vertex, true
}
