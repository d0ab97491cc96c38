//go:build cgo

package render3d

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// A chunk has chunkSide rows along y and along z, each one word long.
	wordCells, chunkSide = 64, 32
	chunkWords           = chunkSide * chunkSide
	// A software renderer fetches one channel much more quickly than two, so a word is not one texel.
	texelsPerWord = 2
	// maxVolumeBytes bounds the texture of cells, whatever the driver says that it could hold.
	maxVolumeBytes = 1 << 30
	// chunksPerUpload is the most along y or z, which makes up to 8 MiB of a plane.
	chunksPerUpload = 32
)

// A volume holds a frame in 3D textures, for volume.glsl to march through.
// A technique that embeds one has its methods prepare and release.
//
// Two texels of either are a word along x: 64 cells, or 8 bricks. Each chunk is a square of words, y across and z down,
// so that they are in their own order. The chunks along y lie one below the other, and those along z and
// then x are the layers. The cells have the frame's bit planes side by side:
//
//	| occupied | digit 0 of the tint | digit 1 | ...
type volume struct {
	cells, bricks uint32

	frame  *space.Frame
	layout volumeLayout
	// The parts of the textures that uploaded lacks are empty.
	uploaded map[space.Point]*heldChunk
	// bounds is a box around the cells. Rays are marched only within it.
	bounds  space.Box
	staging staging
}

// A heldChunk says what a part of the textures was made from.
type heldChunk struct {
	chunk *space.Chunk
	// around is nil unless the tints go by the neighbors.
	around *mesh.Surroundings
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

// keys returns those of the chunks that the textures cover.
func (l volumeLayout) keys() space.Box { return space.ChunkLattice(3).Keys(l.box) }

// texels returns where a box of keys lies in a plane of squares of some side. The box has one key along x, or all.
func (l volumeLayout) texels(keys space.Box, side int64) (corner, size space.Point) {
	all := l.keys()
	first, count := keys.Min.Sub(all.Min), keys.Size()
	corner = space.Point{0, side * first[1], first[0]*all.Size()[2] + first[2]}
	return corner, space.Point{texelsPerWord * side, side * count[1], count[0] * count[2]}
}

// cellTexels returns the size of the texture of cells.
func (l volumeLayout) cellTexels() space.Point {
	_, size := l.texels(l.keys(), chunkSide)
	size[0] *= int64(l.planes())
	return size
}

func newVolume() *volume {
	return &volume{
		cells:  newTexture(gl.TEXTURE_3D),
		bricks: newTexture(gl.TEXTURE_3D),
	}
}

// volumeBytes returns the size of the textures for a pass.
func volumeBytes(p *pass) float64 { return layoutFor(p).cellBytes() + p.extent.Volume()/brickCells }

// canHold reports whether a pass is of a volume that has cells, and is within the driver's limits.
func (v *volume) canHold(p *pass) bool {
	if p.IsFlat() || p.extent.Empty() {
		return false
	}
	layout := layoutFor(p)
	size := layout.cellTexels()
	return slices.Max(size[:]) <= p.device.maxVolumeSide && layout.cellBytes() <= maxVolumeBytes
}

// setVolume sets the uniforms of volume.glsl.
func (v *volume) setVolume(p *pass, shader *program) {
	p.setGrid(shader, v.layout.box, v.bounds)
	shader.setInt("chunksDeep", int(v.layout.keys().Size()[2]))
	shader.setInt("tintDigits", v.layout.tintDigits)
	shader.setTexture("cells", cellsUnit, gl.TEXTURE_3D, v.cells)
	shader.setTexture("bricks", bricksUnit, gl.TEXTURE_3D, v.bricks)
}

func (v *volume) release() {
	if v.frame == nil {
		return
	}
	*v = volume{cells: v.cells, bricks: v.bricks}
	words.define3D(v.cells, space.Point{})
	words.define3D(v.bricks, space.Point{})
}

// A sender hands the driver a box of a texture's texels.
type sender func(texture uint32, corner, size space.Point, texels []uint64)

// prepare uploads the chunks that have changed, of a pass that the volume can hold.
func (v *volume) prepare(p *pass) {
	v.update(p, func(texture uint32, corner, size space.Point, texels []uint64) {
		words.replace3D(texture, corner, size, gl.Ptr(&texels[0]))
	})
}

func (v *volume) update(p *pass, send sender) {
	layout := layoutFor(p)
	if v.frame == p.Frame && v.layout == layout {
		return
	}
	v.frame = p.Frame
	isNew := v.layout != layout
	if isNew {
		v.layout = layout
		v.uploaded = map[space.Point]*heldChunk{}
		words.define3D(v.cells, layout.cellTexels())
		_, brickTexels := layout.texels(layout.keys(), bricksAcross)
		words.define3D(v.bricks, brickTexels)
	}
	stale := v.staleKeys(p)
	if isNew { // a new texture may hold anything
		stale = slices.Collect(layout.keys().Points())
	}
	for keys := range boxesAround(stale, space.Point{1, chunksPerUpload, chunksPerUpload}) {
		v.upload(p, keys, send)
	}
	v.bounds = space.NoBox()
	for _, held := range v.uploaded {
		v.bounds = v.bounds.Union(held.bounds)
	}
}

// staleKeys brings uploaded up to date, and lists the chunks that are new, changed or gone.
func (v *volume) staleKeys(p *pass) []space.Point {
	stale := make([]space.Point, 0, len(p.Frame.Chunks))
	for key, chunk := range p.Frame.Chunks {
		var around *mesh.Surroundings
		if v.layout.tint == coloring.Neighbors {
			around = new(mesh.Around(p.Frame, key))
		}
		held := v.uploaded[key]
		if held == nil {
			held = new(heldChunk)
			v.uploaded[key] = held
		}
		if held.chunk != chunk || around != nil && *around != *held.around {
			held.chunk, held.around = chunk, around
			stale = append(stale, key)
		}
	}
	if len(v.uploaded) == len(p.Frame.Chunks) {
		return stale
	}
	for key := range v.uploaded {
		if p.Frame.Chunks[key] == nil {
			delete(v.uploaded, key)
			stale = append(stale, key)
		}
	}
	return stale
}

// upload sends the chunks that have a box of keys: one transfer for the bricks, and one for each plane.
func (v *volume) upload(p *pass, keys space.Box, send sender) {
	list := slices.Collect(keys.Points())
	planes := make([][][]uint64, v.layout.planes())
	for plane := range planes {
		planes[plane] = make([][]uint64, len(list))
	}
	bricks := make([]uint64, len(list)*brickWords)
	inParallel(len(list), func(i int) {
		if held := v.uploaded[list[i]]; held != nil {
			held.readPlanes(planes, i, p.paint.Coloring)
			held.bounds = bricksOf(bricks[i*brickWords:], planes[0][i]).Translate(held.chunk.Cells.Box().Min)
		}
	})
	corner, size := v.layout.texels(keys, bricksAcross)
	send(v.bricks, corner, size, bricks)

	for plane, rows := range planes {
		sendCells := func(keys space.Box, texels []uint64) {
			corner, size := v.layout.texels(keys, chunkSide)
			corner[0] = int64(plane) * size[0]
			send(v.cells, corner, size, texels)
		}
		texels, strays := v.staging.endToEnd(rows)
		sendCells(keys, texels)
		for _, i := range strays {
			sendCells(space.Box{Min: list[i], Max: list[i]}, v.staging.copyOf(rows[i:][:1]))
		}
	}
}

// readPlanes fills in the chunk's entry of as many of the planes as it has.
func (h *heldChunk) readPlanes(planes [][][]uint64, entry int, by view.Coloring) {
	planes[0][entry] = h.chunk.Cells.Occupied().Words
	if len(planes) == 1 {
		return
	}
	around := cmp.Or(h.around, &mesh.Surroundings{middleChunk: h.chunk})
	if tints := around.Tints(by); tints != nil {
		for digit := range min(tints.Planes(), len(planes)-1) {
			planes[1+digit][entry] = tints.Plane(digit).Words
		}
	}
}
