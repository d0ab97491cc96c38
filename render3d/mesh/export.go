package mesh

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A quad is one exposed face, with its corners anticlockwise as seen from outside.
type quad struct {
	cell, normal space.Point
	corners      [4]space.Point
	tint, ring   uint8
}

func quads(frame *space.Frame, coloring view.Coloring) iter.Seq[quad] {
	return func(yield func(quad) bool) {
		for _, key := range slices.SortedFunc(maps.Keys(frame.Chunks), space.Point.Compare) {
			around := Around(frame, key)
			faces := around.Extract(coloring)
			corner := frame.Lattice.Box(key).Min
			for direction := range Directions {
				for _, face := range faces.List[faces.Start[direction]:faces.Start[direction+1]] {
					if !yield(newQuad(corner.Add(face.Cell()), direction, face)) {
						return
					}
				}
			}
		}
	}
}

func newQuad(cell space.Point, direction int, face Face) quad {
	q := quad{cell: cell, tint: face.tint(), ring: face.ring()}
	axis, looksUp := direction/2, direction%2 == 1
	first := cell
	across, along := (axis+1)%3, (axis+2)%3
	if looksUp {
		q.normal[axis] = 1
		first[axis]++
	} else { // it is seen from the other side, so its corners go the other way round
		q.normal[axis] = -1
		across, along = along, across
	}
	for i, steps := range [4][2]int64{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		q.corners[i] = first
		q.corners[i][across] += steps[0]
		q.corners[i][along] += steps[1]
	}
	return q
}

// centerOf returns the position of the middle of one of the world's cells.
func centerOf(scene *view.Scene, cell space.Point) mgl64.Vec3 {
	return scene.Relative(cell).Add(mgl64.Vec3{0.5, 0.5, 0.5})
}

// maxExtent keeps every coordinate exact as a 32-bit float.
const maxExtent = 1 << 24

// meshOrigin returns the corner that becomes the mesh's origin: the lowest, front, left one as the volume is drawn.
func meshOrigin(scene *view.Scene) (space.Point, error) {
	box := scene.Frame.Window.ProjectBox(scene.Bounds)
	if size := box.Size(); slices.Max(size[:]) > maxExtent {
		return space.Point{}, errors.New("the cells span more than a mesh's limit of 2^24 along an axis")
	}
	if scene.YUp {
		return space.Point{box.Min[0], box.Min[1], box.Max[2] + 1}, nil
	}
	return space.Point{box.Min[0], box.Max[1] + 1, box.Min[2]}, nil
}

// WriteOBJ writes a volume's exposed faces as OBJ, with y up and the scene's colors on the vertices.
func WriteOBJ(w io.Writer, scene *view.Scene) error {
	origin, err := meshOrigin(scene)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	paint := scene.Paint()
	upright := scene.Upright()
	vertices := 0
	_, _ = fmt.Fprintln(out, "# Voxlife: one unit is one cell") // Flush reports any error
	for q := range quads(scene.Frame, paint.Coloring) {
		color := paint.At(q.tint, centerOf(scene, scene.Frame.Window.Unproject(q.cell)))
		rgb := fmt.Sprintf("%.3f %.3f %.3f", color[0], color[1], color[2])
		for _, corner := range q.corners {
			v := upright.Mul3x1(vectorOf(corner.Sub(origin)))
			_, _ = fmt.Fprintln(out, "v", int(v[0]), int(v[1]), int(v[2]), rgb)
		}
		_, _ = fmt.Fprintln(out, "f", vertices+1, vertices+2, vertices+3, vertices+4)
		vertices += 4
	}
	return out.Flush()
}
