//go:build cgo

package render3d

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	cellsPerTexel = 32
	brickSide     = 8
	brickCells    = brickSide * brickSide * brickSide
	bytesPerBrick = 4
	// maxVolumeBytes bounds the texture of cells, whatever the driver says that it could hold.
	maxVolumeBytes = 1 << 30
	// chunksPerUpload keeps the planes that wait for the driver to about 8 MiB.
	chunksPerUpload = 128
)

// A volume holds a frame in 3D textures, for volume.glsl to march through.
// A technique that embeds one has its methods prepare and release.
//
// The texture of cells is the frame's bit planes just as they are, side by side along x:
//
//	| occupied | digit 0 of the tint | digit 1 | ...
//
// The texture of bricks lets a ray skip empty space. A brick has a bit for each of its octants that has cells.
type volume struct {
	cells, bricks uint32

	frame  *space.Frame
	layout volumeLayout
	// The parts of the textures that uploaded lacks are empty.
	uploaded uploads
	// bounds is the box around the cells. Rays are marched only within it.
	bounds space.Box
}

// A volumeLayout says what the textures cover, and which planes they have.
type volumeLayout struct {
	box        space.Box
	tint       coloring.Tint
	tintDigits int
}

func layoutFor(p *pass) volumeLayout {
	return volumeLayout{p.extent, p.mode.Tint, bits.Len(uint(p.mode.Tint.Max(p.Frame)))}
}

func (l volumeLayout) planes() int { return 1 + l.tintDigits }

func (l volumeLayout) cellBytes() float64 { return l.box.Volume() / 8 * float64(l.planes()) }

// cellTexels returns the size of the texture of cells.
func (l volumeLayout) cellTexels() space.Point {
	size := inTexels(l.box.Size())
	size[0] *= int64(l.planes())
	return size
}

func inTexels(p space.Point) space.Point { return space.Point{p[0] / cellsPerTexel, p[1], p[2]} }

func inBricks(p space.Point) space.Point {
	return space.Point{p[0] / brickSide, p[1] / brickSide, p[2] / brickSide}
}

func newVolume() *volume {
	return &volume{
		cells:  newTexture(gl.TEXTURE_3D),
		bricks: newTexture(gl.TEXTURE_3D),
	}
}

// volumeBytes returns the size of the textures for a pass.
func volumeBytes(p *pass) float64 {
	return layoutFor(p).cellBytes() + p.extent.Volume()/brickCells*bytesPerBrick
}

// canHold reports whether a pass is of a volume that has cells, and is within the driver's limits.
func (v *volume) canHold(p *pass) bool {
	if p.IsFlat() || p.extent.Empty() {
		return false
	}
	layout := layoutFor(p)
	cells, bricks := layout.cellTexels(), inBricks(p.extent.Size())
	sidesFit := max(cells[0], cells[1], cells[2], bricks[0]) <= p.device.maxVolumeSide
	return sidesFit && layout.cellBytes() <= maxVolumeBytes
}

// setVolume sets the uniforms of volume.glsl.
func (v *volume) setVolume(p *pass, shader *program) {
	p.setGrid(shader, v.layout.box, v.bounds)
	shader.setInt("planeWidth", int(v.layout.box.Size()[0]))
	shader.setInt("tintDigits", v.layout.tintDigits)
	shader.setTexture("cells", cellsUnit, gl.TEXTURE_3D, v.cells)
	shader.setTexture("bricks", bricksUnit, gl.TEXTURE_3D, v.bricks)
}

func (v *volume) release() {
	if v.frame == nil {
		return
	}
	v.frame = nil
	v.uploaded = nil
	v.layout = volumeLayout{}
	words.define3D(v.cells, space.Point{})
	words.define3D(v.bricks, space.Point{})
}

// prepare uploads the chunks that have changed, of a pass that the volume can hold.
func (v *volume) prepare(p *pass) {
	layout := layoutFor(p)
	if v.frame == p.Frame && v.layout == layout {
		return
	}
	v.frame = p.Frame
	stale := map[space.Point]bool{}
	if v.layout != layout {
		v.layout = layout
		v.uploaded = uploads{}
		words.define3D(v.cells, layout.cellTexels())
		words.define3D(v.bricks, inBricks(layout.box.Size()))
		for key := range p.Frame.Lattice.Keys(layout.box).Points() {
			stale[key] = true // a new texture may hold anything
		}
	}
	for key := range v.uploaded {
		if p.Frame.Chunks[key] == nil {
			delete(v.uploaded, key)
			stale[key] = true
		}
	}
	for key := range p.Frame.Chunks {
		if v.uploaded.renew(key, chunkInputs{now: p.surroundings(p.Frame, key)}) {
			stale[key] = true
		}
	}
	for keys := range slices.Chunk(slices.Collect(maps.Keys(stale)), chunksPerUpload) {
		v.upload(p, keys)
	}
	v.bounds = v.uploaded.bounds()
}

func (v *volume) upload(p *pass, keys []space.Point) {
	side := p.Frame.Lattice.Side
	zeros := make([]uint64, side[1]*side[2])
	planes := make([][][]uint64, len(keys))
	bricks := make([][]uint8, len(keys))
	inParallel(len(keys), func(i int) {
		planes[i] = slices.Repeat([][]uint64{zeros}, v.layout.planes())
		if chunk := v.uploaded[keys[i]]; chunk != nil {
			readPlanes(chunk, planes[i], p.paint.Coloring)
		}
		bricks[i] = bricksOf(planes[i][0], side)
	})
	planeWidth := v.layout.box.Size()[0]
	for i, key := range keys {
		corner := p.Frame.Lattice.Box(key).Min.Sub(v.layout.box.Min)
		for plane, rows := range planes[i] {
			at := corner.Add(space.Point{int64(plane) * planeWidth})
			words.replace3D(v.cells, inTexels(at), inTexels(side), gl.Ptr(&rows[0]))
		}
		wordsFromBytes.replace3D(v.bricks, inBricks(corner), inBricks(side), gl.Ptr(&bricks[i][0]))
	}
}

// readPlanes finds a chunk's bounds, and fills in the rows of as many of the planes as it has.
func readPlanes(c *uploadedChunk, planes [][]uint64, by view.Coloring) {
	cells := c.inputs.now[middleChunk].Cells
	occupied := cells.Occupied()
	c.bounds = occupied.Bounds(cells.Box())
	planes[0] = occupied.Words
	tints := c.inputs.now.Tints(by)
	if tints != nil {
		for digit := range min(tints.Planes(), len(planes)-1) {
			planes[1+digit] = tints.Plane(digit).Words
		}
	}
}

// bricksOf returns the bricks of a chunk, x fastest, from its rows of one word each.
func bricksOf(rows []uint64, side space.Point) []uint8 {
	const octantSide = brickSide / 2
	height := int(side[1])
	octantsHigh := height / octantSide
	// Each of these is the union of the rows that run through one row of octants.
	merged := make([]uint64, len(rows)/(octantSide*octantSide))
	for i, row := range rows {
		y, z := i%height, i/height
		merged[z/octantSide*octantsHigh+y/octantSide] |= row
	}
	count := inBricks(side)
	bricks := make([]uint8, count[0]*count[1]*count[2])
	for i, row := range merged {
		y, z := i%octantsHigh, i/octantsHigh
		rowOfBricks := bricks[(z/2*int(count[1])+y/2)*int(count[0]):]
		for x := 0; row != 0; x++ {
			hasCells := uint8(min(row&(1<<octantSide-1), 1))
			rowOfBricks[x/2] |= hasCells << (x%2 + y%2*2 + z%2*4)
			row >>= octantSide
		}
	}
	return bricks
}
