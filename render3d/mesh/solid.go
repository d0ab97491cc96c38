package mesh

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A Solid is the surface of a volume as a manifold: every edge is shared by exactly two triangles,
// and no two vertices are in one place. It is smooth if its view's style is.
type Solid struct {
	// vertices are in cells, with y up, from the lowest, front, left corner of the cells' bounds.
	vertices  []mgl64.Vec3
	triangles [][3]uint32
	// facets has one entry for each exposed face, in the order of their triangles.
	facets []facet
	scene  *view.Scene
	origin space.Point
}

// A facet is what became of one exposed face.
type facet struct {
	triangles   uint8
	state, tint uint8
}

// Building a solid and writing it takes at most about so many bytes for each exposed face.
// They are measured on a soup, which has the most necks.
const (
	bytesPerFacet       = 500
	bytesPerSmoothFacet = 1150
)

// NewSolid returns the surface of a scene's volume. If that would take over limit bytes, the error wraps
// [space.ErrTooLarge]. The solid goes on reading the scene, which must not change while it is in use.
func NewSolid(scene *view.Scene, limit int64) (*Solid, error) {
	origin, err := meshOrigin(scene)
	if err != nil {
		return nil, err
	}
	if err := checkSolidSize(scene, limit); err != nil {
		return nil, err
	}
	solid := &Solid{scene: scene, origin: origin}
	w := newWelder(solid)
	for q := range quads(scene.Frame, scene.Paint().Coloring) {
		w.add(q)
	}
	if solid.isSmooth() {
		w.relax()
	}
	turn := scene.Upright()
	for i, vertex := range solid.vertices {
		solid.vertices[i] = turn.Mul3x1(vertex)
	}
	return solid, nil
}

func checkSolidSize(scene *view.Scene, limit int64) error {
	const mostTrianglesPerFace = 8
	faces := 0.0
	for range quads(scene.Frame, view.AutoColor) {
		faces++
	}
	if faces*mostTrianglesPerFace > math.MaxUint32 {
		return errors.New("the surface has more than a mesh's limit of 2^29 faces")
	}
	if scene.Style == view.Smooth {
		return space.CheckMemory("the smooth mesh", faces*bytesPerSmoothFacet, limit)
	}
	return space.CheckMemory("the mesh", faces*bytesPerFacet, limit)
}

func (s *Solid) isSmooth() bool { return s.scene.Style == view.Smooth }

func (s *Solid) cornersOf(triangle [3]uint32) (a, b, c mgl64.Vec3) {
	return s.vertices[triangle[0]], s.vertices[triangle[1]], s.vertices[triangle[2]]
}

// areaNormal returns a triangle's outward normal, as long as twice its area.
func (s *Solid) areaNormal(triangle [3]uint32) mgl64.Vec3 {
	a, b, c := s.cornersOf(triangle)
	return b.Sub(a).Cross(c.Sub(a))
}

// bounds returns the corners of the box around the vertices.
func (s *Solid) bounds() (low, high mgl64.Vec3) {
	for i, vertex := range s.vertices {
		if i == 0 {
			low, high = vertex, vertex
		}
		for axis, coordinate := range vertex {
			low[axis] = min(low[axis], coordinate)
			high[axis] = max(high[axis], coordinate)
		}
	}
	return low, high
}

// Shells counts the closed surfaces of the solid: those around separate pieces, and those around sealed hollows.
func (s *Solid) Shells() (pieces, hollows int) {
	// A union-find over the vertices, in which each shell ends up with one root.
	parents := make([]uint32, len(s.vertices))
	for i := range parents {
		parents[i] = uint32(i)
	}
	root := func(vertex uint32) uint32 {
		for parents[vertex] != vertex {
			parents[vertex] = parents[parents[vertex]]
			vertex = parents[vertex]
		}
		return vertex
	}
	for _, triangle := range s.triangles {
		parents[root(triangle[1])] = root(triangle[0])
		parents[root(triangle[2])] = root(triangle[0])
	}
	// A hollow's surface faces inward, so the volume that it encloses is negative.
	volumes := map[uint32]float64{}
	for _, triangle := range s.triangles {
		shell := root(triangle[0])
		volumes[shell] += s.vertices[triangle[0]].Sub(s.vertices[shell]).Dot(s.areaNormal(triangle))
	}
	for _, volume := range volumes {
		if volume > 0 {
			pieces++
		}
	}
	return pieces, len(volumes) - pieces
}
