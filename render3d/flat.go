//go:build cgo

package render3d

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A flatRenderer draws a plane from a texture of the chunks that are in sight.
type flatRenderer struct {
	shader   *program
	texture  uint32
	maxSide  int64
	box      space.Box // what the texture covers
	coloring view.Coloring
	// uploaded says what each part of the texture was made from.
	uploaded map[space.Point]mesh.Surroundings
}

func newFlatRenderer() (*flatRenderer, error) {
	shader, err := newProgram("screen.vert", "flat.frag")
	return &flatRenderer{shader: shader, texture: newTexture(gl.TEXTURE_2D), maxSide: int64(driverLimit(gl.MAX_TEXTURE_SIZE)), box: space.NoBox()}, err
}

// inSight returns the whole chunks that the tile shows.
func (r *flatRenderer) inSight(p *pass) space.Box {
	seen, lattice, level := space.NoBox(), p.Frame.Lattice, p.Frame.Window.Level
	for corner := range 4 {
		position, _ := p.Ray(float64(p.tile.Min.X+corner%2*p.tile.Dx()), float64(p.tile.Min.Y+corner/2*p.tile.Dy()))
		cell := p.Frame.Window.Project(p.CellAt(position))
		cell = space.Point{cell[0] >> level, cell[1] >> level}
		seen = seen.Union(space.Box{Min: cell, Max: cell})
	}
	keys := lattice.Keys(seen.Grow(2, 1).Intersect(p.extent))
	if keys.Empty() {
		return keys
	}
	box := lattice.Box(keys.Min).Union(lattice.Box(keys.Max))
	return box.Intersect(space.BoxOfSize(box.Min, r.maxSide, r.maxSide)) // a frame may lag a fast zoom out
}

func (r *flatRenderer) update(p *pass, box space.Box) {
	gl.BindTexture(gl.TEXTURE_2D, r.texture)
	if box != r.box || p.paint.Coloring != r.coloring {
		r.box, r.coloring, r.uploaded = box, p.paint.Coloring, map[space.Point]mesh.Surroundings{}
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8UI, int32(box.Size()[0]), int32(box.Size()[1]), 0, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE, nil)
	}
	side := p.Frame.Lattice.Side
	texels, row := make([]uint8, 4*side[0]*side[1]), make([]uint8, side[0])
	for key := range p.Frame.Lattice.Keys(box).Points() {
		around := mesh.Surroundings{13: p.Frame.Chunks[key]}
		if r.coloring == view.ByNeighbors {
			around = mesh.Around(p.Frame, key)
		}
		if before, ok := r.uploaded[key]; ok && before == around {
			continue
		}
		r.uploaded[key] = around
		clear(texels)
		corner := p.Frame.Lattice.Box(key).Min
		if chunk := around[13]; chunk != nil {
			for channel, grid := range []*space.Grid{chunk.Cells, around.Tints(r.coloring), chunk.Heat} {
				for y := int64(0); y < side[1] && grid != nil; y++ {
					grid.ReadRow(corner.Add(space.Point{0, y}), row)
					for x, value := range row {
						texels[4*(int(y)*len(row)+x)+channel] = value
					}
				}
			}
		}
		at := corner.Sub(box.Min)
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(at[0]), int32(at[1]), int32(side[0]), int32(side[1]), gl.RGBA_INTEGER, gl.UNSIGNED_BYTE, gl.Ptr(&texels[0]))
	}
}

func (r *flatRenderer) draw(p *pass) {
	box := r.inSight(p)
	if box.Empty() {
		return
	}
	r.update(p, box)
	r.shader.use()
	p.setPaint(r.shader)
	p.setRays(r.shader)
	corner, pixels := p.relative(box.Min), p.PixelsPerCell()*p.unit
	r.shader.set("corner", corner[0], corner[1])
	r.shader.setBool("hexagons", p.Hex && pixels > 2)
	r.shader.setBool("trails", p.Trails)
	r.shader.setBool("reduced", p.unit > 1)
	gap := 0.0
	if pixels >= 6*p.textScale() {
		gap = math.Round(p.textScale()) / 2 / pixels
	}
	r.shader.set("gap", gap)
	r.shader.setTexture("cells", 2, gl.TEXTURE_2D, r.texture)
	p.cover(r.shader, box)
}
