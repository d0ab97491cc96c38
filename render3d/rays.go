//go:build cgo

package render3d

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	brickSide      = 8
	maxVolumeBytes = 1 << 30
	// chunksPerUpload keeps the planes that wait for the driver to about 8 MiB.
	chunksPerUpload = 128
)

// A rayRenderer marches rays through a texture that holds a frame's bit planes just as they are.
type rayRenderer struct {
	shader        *program
	cells, bricks uint32
	maxSide       int64

	frame      *space.Frame
	coloring   view.Coloring
	box        space.Box // what the textures cover
	tintDigits int
	// uploaded says what each part of the textures was made from. The parts that it lacks are empty.
	uploaded map[space.Point]mesh.Surroundings
}

func newRayRenderer() (*rayRenderer, error) {
	shader, err := newProgram("screen.vert", "rays.frag")
	return &rayRenderer{
		shader: shader, cells: newTexture(gl.TEXTURE_3D), bricks: newTexture(gl.TEXTURE_3D),
		maxSide: int64(driverLimit(gl.MAX_3D_TEXTURE_SIZE)), box: space.NoBox(),
	}, err
}

func tintDigits(p *pass) int {
	switch {
	case p.paint.Coloring == view.ByAge:
		return bits.Len(space.MaxHeat)
	case p.paint.Coloring == view.ByNeighbors:
		return bits.Len(26)
	case p.paint.Scale != 0:
		return bits.Len(uint(p.Frame.States - 1))
	}
	return 0
}

// volumeBytes returns the size of the textures: a bit for each plane of each cell, and a word for each brick.
func volumeBytes(p *pass) float64 {
	const bytesPerBrick = 4
	cells := p.extent.Volume()
	return cells/8*float64(1+tintDigits(p)) + cells/(brickSide*brickSide*brickSide)*bytesPerBrick
}

// texels returns the size of the texture of cells, whose planes lie side by side, 32 cells to a texel.
func texels(box space.Box, tintDigits int) space.Point {
	size := box.Size()
	size[0] = size[0] / 32 * int64(1+tintDigits)
	return size
}

// canHold reports whether the volume is within the driver's limits.
func (r *rayRenderer) canHold(p *pass) bool {
	if p.extent.Empty() {
		return false
	}
	size, digits := texels(p.extent, tintDigits(p)), tintDigits(p)
	bricksAcross := p.extent.Size()[0] / brickSide
	sidesFit := max(size[0], size[1], size[2], bricksAcross) <= r.maxSide
	return sidesFit && p.extent.Volume()/8*float64(1+digits) <= maxVolumeBytes
}

// release gives the textures' memory back, and lets go of the frame.
func (r *rayRenderer) release() {
	if r.frame != nil {
		r.frame, r.box, r.uploaded = nil, space.NoBox(), nil
		sizeVolume(r.cells, space.Point{})
		sizeVolume(r.bricks, space.Point{})
	}
}

func sizeVolume(texture uint32, size space.Point) {
	gl.BindTexture(gl.TEXTURE_3D, texture)
	gl.TexImage3D(gl.TEXTURE_3D, 0, gl.R32UI, int32(size[0]), int32(size[1]), int32(size[2]),
		0, gl.RED_INTEGER, gl.UNSIGNED_BYTE, nil)
}

// update uploads the chunks that changed, of a volume that the renderer can hold.
func (r *rayRenderer) update(p *pass) {
	if r.frame == p.Frame && r.coloring == p.paint.Coloring {
		return
	}
	digits := tintDigits(p)
	stale := map[space.Point]bool{}
	if r.box != p.extent || r.coloring != p.paint.Coloring || r.tintDigits != digits {
		r.box, r.tintDigits, r.uploaded = p.extent, digits, map[space.Point]mesh.Surroundings{}
		size := r.box.Size()
		sizeVolume(r.cells, texels(r.box, digits))
		sizeVolume(r.bricks, space.Point{size[0] / brickSide, size[1] / brickSide, size[2] / brickSide})
		for key := range p.Frame.Lattice.Keys(r.box).Points() {
			stale[key] = true
		}
	}
	r.frame, r.coloring = p.Frame, p.paint.Coloring
	for key := range r.uploaded {
		if p.Frame.Chunks[key] == nil {
			delete(r.uploaded, key)
			stale[key] = true
		}
	}
	for key, chunk := range p.Frame.Chunks {
		around := mesh.Surroundings{13: chunk}
		if r.coloring == view.ByNeighbors {
			around = mesh.Around(p.Frame, key)
		}
		if r.uploaded[key] != around {
			r.uploaded[key], stale[key] = around, true
		}
	}
	for keys := range slices.Chunk(slices.Collect(maps.Keys(stale)), chunksPerUpload) {
		r.upload(keys)
	}
}

func (r *rayRenderer) upload(keys []space.Point) {
	side := r.frame.Lattice.Side
	zeros := make([]uint64, side[1]*side[2])
	planes, bricks := make([][][]uint64, len(keys)), make([][]uint8, len(keys))
	inParallel(len(keys), func(i int) {
		planes[i] = slices.Repeat([][]uint64{zeros}, 1+r.tintDigits)
		if around := r.uploaded[keys[i]]; around[13] != nil {
			planes[i][0] = around[13].Cells.Occupied().Words
			if tints := around.Tints(r.coloring); tints != nil {
				for digit := range min(tints.Planes(), r.tintDigits) {
					planes[i][1+digit] = tints.Plane(digit).Words
				}
			}
		}
		bricks[i] = bricksOf(planes[i][0], int(side[1]))
	})
	for i, key := range keys {
		at := r.frame.Lattice.Box(key).Min.Sub(r.box.Min)
		gl.BindTexture(gl.TEXTURE_3D, r.cells)
		for plane, words := range planes[i] {
			gl.TexSubImage3D(gl.TEXTURE_3D, 0, int32((int64(plane)*r.box.Size()[0]+at[0])/32), int32(at[1]), int32(at[2]),
				2, int32(side[1]), int32(side[2]), gl.RED_INTEGER, gl.UNSIGNED_INT, gl.Ptr(&words[0]))
		}
		gl.BindTexture(gl.TEXTURE_3D, r.bricks)
		gl.TexSubImage3D(gl.TEXTURE_3D, 0, int32(at[0]/brickSide), int32(at[1]/brickSide), int32(at[2]/brickSide),
			64/brickSide, int32(side[1]/brickSide), int32(side[2]/brickSide), gl.RED_INTEGER, gl.UNSIGNED_BYTE, gl.Ptr(&bricks[i][0]))
	}
}

// bricksOf returns a byte for each brick of a chunk, with a bit for each of its corners that has cells.
func bricksOf(rows []uint64, height int) []uint8 {
	const half = brickSide / 2
	merged, across := make([]uint64, len(rows)/half/half), height/half
	for i, row := range rows {
		merged[i/height/half*across+i%height/half] |= row
	}
	bricks := make([]uint8, len(rows)*64/(brickSide*brickSide*brickSide))
	for i, row := range merged {
		y, z := i%across, i/across
		for x := 0; row != 0; x, row = x+1, row>>half {
			bricks[(z/2*across/2+y/2)*(64/brickSide)+x/2] |= uint8(min(row&(1<<half-1), 1)) << (x%2 + y%2*2 + z%2*4)
		}
	}
	return bricks
}

func (r *rayRenderer) draw(p *pass) {
	r.shader.use()
	p.setLight(r.shader)
	p.setRays(r.shader)
	size := r.box.Size()
	gl.Uniform3i(r.shader.at("size"), int32(size[0]), int32(size[1]), int32(size[2]))
	r.shader.setInt("tintDigits", r.tintDigits)
	r.shader.setVector("corner", p.relative(r.box.Min))
	nearest := 0.0
	if p.Orthographic { // there is no eye for cells to be behind
		nearest = -1e30
	}
	r.shader.set("nearest", nearest)
	r.shader.setTexture("cells", 2, gl.TEXTURE_3D, r.cells)
	r.shader.setTexture("bricks", 3, gl.TEXTURE_3D, r.bricks)
	p.cover(r.shader, r.box)
}
