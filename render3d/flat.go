//go:build cgo

package render3d

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/world/space"
)

func init() { techniques["flat"] = newFlat }

const (
	// Cells are drawn as hexagons once they are over hexagonPixels wide, and apart once they are gapPixels wide.
	hexagonPixels = 2
	gapPixels     = 6
	// flatChannels is the bytes of a texel: a cell's state, its tint, its heat, and its tint in the frame before.
	flatChannels = 4
	// flatChunksPerUpload is the most along x or y, which makes up to 4 MiB.
	flatChunksPerUpload = 16
)

// flat draws a plane from a texture of the chunks that are in sight.
type flat struct {
	texture uint32

	// box is what the texture covers.
	box      space.Box
	tint     coloring.Tint
	uploaded uploads
	icons    iconTexture
}

func newFlat() (technique, error) {
	return &flat{texture: newTexture(gl.TEXTURE_2D), box: space.NoBox()}, nil
}

// bid asks for no memory, since a frame has no more cells in sight than the picture has pixels.
func (f *flat) bid(p *pass) bid {
	if !p.IsFlat() {
		return bid{}
	}
	return bid{fitness: usual}
}

func (f *flat) prepare(p *pass) {
	box := chunksInSight(p)
	if box.Empty() {
		f.release()
		return
	}
	gl.BindTexture(gl.TEXTURE_2D, f.texture)
	if box != f.box || p.mode.Tint != f.tint {
		f.box = box
		f.tint = p.mode.Tint
		f.uploaded = uploads{}
		integerBytes.define(onPlane(box.Size()), nil)
	}
	var stale []space.Point
	for key := range p.Frame.Lattice.Keys(box).Points() {
		inputs := chunkInputs{now: p.surroundings(p.Frame, key), before: p.surroundings(p.Before, key)}
		if f.uploaded.renew(key, inputs) {
			stale = append(stale, key)
		}
	}
	for keys := range boxesAround(stale, space.Point{flatChunksPerUpload, flatChunksPerUpload, 1}) {
		f.upload(p, keys)
	}
}

// upload sends the chunks that have a box of keys, in one transfer.
func (f *flat) upload(p *pass, keys space.Box) {
	lattice := p.Frame.Lattice
	box := lattice.Box(keys.Min).Union(lattice.Box(keys.Max))
	texels := flatTexels{box, make([]uint8, flatChannels*int(box.Volume()))}
	list := slices.Collect(keys.Points())
	inParallel(len(list), func(i int) {
		part := f.uploaded[list[i]]
		if chunk := part.inputs.now[middleChunk]; chunk != nil {
			texels.fillChannels(chunk.Cells, part.inputs.now.Tints(p.paint.Coloring), chunk.Heat)
			part.bounds = boundsWithTrails(chunk)
		}
		if chunk := part.inputs.before[middleChunk]; chunk != nil {
			texels.fillLastChannel(chunk.Cells, part.inputs.before.Tints(p.paint.Coloring))
			part.bounds = part.bounds.Union(chunk.Cells.Bounds())
		}
	})
	integerBytes.replace(onPlane(box.Min.Sub(f.box.Min)), onPlane(box.Size()), gl.Ptr(&texels.bytes[0]))
}

func boundsWithTrails(chunk *space.Chunk) space.Box {
	if chunk.Heat == nil {
		return chunk.Cells.Bounds()
	}
	return chunk.Cells.Bounds().Union(chunk.Heat.Bounds())
}

func onPlane(p space.Point) image.Point { return image.Pt(int(p[0]), int(p[1])) }

// chunksInSight returns the box of the whole chunks that the tile shows.
func chunksInSight(p *pass) space.Box {
	window, lattice := &p.Frame.Window, p.Frame.Lattice
	seen := window.ProjectBox(p.cellsIn(regionOf(p.tile)))
	for axis := range window.Shown {
		seen.Min[axis] >>= window.Level
		seen.Max[axis] >>= window.Level
	}
	keys := lattice.Keys(seen.Grow(2, 2).Intersect(p.extent))
	if keys.Empty() {
		return keys
	}
	box := lattice.Box(keys.Min).Union(lattice.Box(keys.Max))
	longest := int64(p.device.maxSide) // a frame may lag a fast zoom out
	return box.Intersect(space.BoxOfSize(box.Min, longest, longest))
}

// flatTexels are those of a box of cells.
type flatTexels struct {
	box   space.Box
	bytes []uint8
}

// from returns the bytes from a cell's on.
func (t *flatTexels) from(cell space.Point) []uint8 {
	width := t.box.Max[0] - t.box.Min[0] + 1
	return t.bytes[((cell[1]-t.box.Min[1])*width+cell[0]-t.box.Min[0])*flatChannels:]
}

// fillChannels writes a grid of one chunk into each channel. It skips those that are nil.
func (t *flatTexels) fillChannels(grids ...*space.Grid) {
	for channel, grid := range grids {
		if grid == nil {
			continue
		}
		row := make([]uint8, grid.Box().Size()[0])
		for start := range grid.Box().Rows() {
			grid.ReadRow(start, row)
			bytes := t.from(start)[channel:]
			for x, value := range row {
				bytes[x*flatChannels] = value
			}
		}
	}
}

// fillLastChannel writes the tints of a chunk's live cells, each at least 1. tints may be nil.
func (t *flatTexels) fillLastChannel(cells, tints *space.Grid) {
	for cell := range cells.All() {
		tint := uint8(1)
		if tints != nil {
			tint = max(tints.At(cell), 1)
		}
		t.from(cell)[flatChannels-1] = tint
	}
}

func (f *flat) draw(p *pass, _ int) progress {
	if f.box.Empty() {
		return progress{}
	}
	gl.Disable(gl.DEPTH_TEST) // no guide lies behind a plane's cells by its depth
	if p.Continuous && p.unit == 1 && !p.Hex {
		return f.drawBlended(p)
	}
	shader := p.device.useVariant("flat.frag", features{morph: p.Before != nil, icons: p.showsIcons()})
	if p.showsIcons() {
		f.icons.use(shader, p)
	}
	f.setCells(p, shader)
	pixels := p.PixelsPerCell() * p.unit
	shader.setBool("hexagons", p.Hex && pixels > hexagonPixels)
	shader.setBool("trails", p.Trails)
	shader.setBool("reduced", p.unit > 1)
	gap := 0.0
	if pixels >= gapPixels*p.textScale() {
		gap = math.Round(p.textScale()) / 2 / pixels
	}
	shader.set("gap", gap)
	lit := p.reach(f.uploaded.bounds())
	p.cover(shader, lit, 1)
	return progress{lit: lit}
}

func (f *flat) drawBlended(p *pass) progress {
	const workPerPixel = 3
	shader := p.device.useVariant("blended.frag", features{})
	f.setCells(p, shader)
	isByState := p.mode.Tint == coloring.State
	shader.setBool("byState", isByState)
	if p.Before == nil || !isByState { // the texture has the earlier states only as tints
		shader.set("phase", 1)
	}
	lit := p.reach(f.uploaded.bounds().Grow(2, 1))
	p.cover(shader, lit, workPerPixel)
	return progress{lit: lit}
}

// setCells sets the uniforms that both shaders have.
func (f *flat) setCells(p *pass, shader *program) {
	p.setCamera(shader)
	p.setPaint(shader)
	corner := p.relative(f.box.Min)
	shader.set("corner", corner[0], corner[1])
	shader.set("phase", p.Phase)
	shader.setTexture("cells", ownUnit, gl.TEXTURE_2D, f.texture)
}

func (f *flat) release() {
	if f.box.Empty() {
		return
	}
	f.box = space.NoBox()
	f.uploaded = nil
	gl.BindTexture(gl.TEXTURE_2D, f.texture)
	integerBytes.define(image.Point{}, nil)
}
