//go:build cgo

package render3d

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

func init() { techniques[view.Faces] = newFaces }

const (
	bytesPerFace = 4
	// maxFaces bounds the buffers at 256 MiB, unless no other technique can draw the volume.
	maxFaces = 64 << 20
	// chunksPerBatch keeps the faces that wait for the driver to about 12 MiB, in the densest soup.
	chunksPerBatch = 32
	// workPerFace ends a batch of commands after every four million faces.
	workPerFace = maxWork >> 22

	minShadowSide = 1024
	maxShadowSide = 4096
	// shadowOffset is how many texels of the shadow map a face is moved out by, so that it does not shade itself.
	shadowOffset = 1.5
)

// faces draws a volume's exposed faces as instanced quads, with a shadow map.
type faces struct {
	lit, depthOnly *program
	vertices       uint32

	frame  *space.Frame
	tint   coloring.Tint
	chunks map[space.Point]*chunkFaces
	shadow shadowMap
}

// chunkFaces is the exposed faces of one chunk, in a buffer of the driver's.
type chunkFaces struct {
	// inputs is what they were made from.
	inputs mesh.Surroundings
	corner space.Point
	// bounds is the box around the chunk's cells.
	bounds space.Box
	buffer uint32
	// start is as in [mesh.Faces].
	start [mesh.Directions + 1]int
}

// A shadowMap is the depth of the faces as the sun sees them.
type shadowMap struct {
	target
	// sun is where the sun was. It is zero while the map is out of date.
	sun mgl64.Vec3
	// matrix maps positions relative to origin, so the map outlasts a move of the camera.
	matrix mgl64.Mat4
	origin space.Point
	// texel is the width of one, in cells.
	texel float64
}

func newFaces() (technique, error) {
	f := &faces{chunks: map[space.Point]*chunkFaces{}}
	f.shadow.resize(depths, image.Pt(1, 1))
	setFilter(gl.TEXTURE_2D, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.GenVertexArrays(1, &f.vertices)
	gl.BindVertexArray(f.vertices)
	gl.EnableVertexAttribArray(0)
	gl.VertexAttribDivisor(0, 1)
	var errs [2]error
	f.lit, errs[0] = newProgram("faces.vert", "faces.frag")
	f.depthOnly, errs[1] = newProgram("shadow.vert", "shadow.frag")
	return f, cmp.Or(errs[:]...)
}

func (f *faces) bid(p *pass) bid {
	if p.IsFlat() || !p.IsPlain() {
		return bid{}
	}
	offer := bid{fitness: usual, bytes: float64(p.faceCount) * bytesPerFace}
	if p.Renderer == view.Faces && p.faceCount < maxFaces {
		offer.fitness = requested
	}
	return offer
}

func (f *faces) prepare(p *pass) {
	if f.frame != p.Frame || f.tint != p.mode.Tint {
		f.dropChunksNotIn(p.Frame.Chunks)
		for batch := range slices.Chunk(f.staleChunks(p), chunksPerBatch) {
			uploadFaces(batch, p.paint.Coloring)
			f.shadow.invalidate()
		}
		f.frame = p.Frame
		f.tint = p.mode.Tint
	}
	side := shadowSide(p)
	shadowIsGood := f.shadow.sun == p.Sun() && f.shadow.size.X >= side
	if p.Shadows && len(f.chunks) > 0 && !shadowIsGood {
		f.drawShadowMap(p, side)
	}
}

func (f *faces) release() {
	f.dropChunksNotIn(nil)
	f.frame = nil
}

func (f *faces) dropChunksNotIn(kept map[space.Point]*space.Chunk) {
	for key, chunk := range f.chunks {
		if kept[key] == nil {
			gl.DeleteBuffers(1, &chunk.buffer)
			delete(f.chunks, key)
			f.shadow.invalidate()
		}
	}
}

// staleChunks gives each chunk its inputs in the pass's frame, and lists those whose faces are to be made again.
func (f *faces) staleChunks(p *pass) []*chunkFaces {
	var stale []*chunkFaces
	for key := range p.Frame.Chunks {
		chunk := f.chunks[key]
		if chunk == nil {
			chunk = &chunkFaces{corner: p.Frame.Lattice.Box(key).Min}
			gl.GenBuffers(1, &chunk.buffer)
			f.chunks[key] = chunk
		}
		if inputs := mesh.Around(p.Frame, key); inputs != chunk.inputs || f.tint != p.mode.Tint {
			chunk.inputs = inputs
			stale = append(stale, chunk)
		}
	}
	return stale
}

// uploadFaces finds the faces of some chunks on all cores, and then hands them to the driver.
func uploadFaces(chunks []*chunkFaces, by view.Coloring) {
	extracted := make([]*mesh.Faces, len(chunks))
	inParallel(len(chunks), func(i int) {
		extracted[i] = chunks[i].inputs.Extract(by)
		chunks[i].bounds = chunks[i].inputs[middleChunk].Cells.Bounds()
	})
	for i, chunk := range chunks {
		chunk.start = extracted[i].Start
		if list := extracted[i].List; len(list) > 0 {
			gl.BindBuffer(gl.ARRAY_BUFFER, chunk.buffer)
			gl.BufferData(gl.ARRAY_BUFFER, bytesPerFace*len(list), gl.Ptr(&list[0]), gl.STREAM_DRAW)
		}
	}
}

func (s *shadowMap) invalidate() { s.sun = mgl64.Vec3{} }

// matrixFor maps the positions of a pass to the map.
func (s *shadowMap) matrixFor(p *pass) mgl64.Mat4 {
	return s.matrix.Mul4(mgl64.Translate3D(p.relative(s.origin).Mul(-1).Elem()))
}

// shadowSide gives the shadow map about a texel for each sample.
func shadowSide(p *pass) int {
	wanted := min(p.Height*int(math.Ceil(p.quality)), maxShadowSide, p.device.maxSide)
	side := minShadowSide
	for side < wanted {
		side *= 2
	}
	return side
}

func (f *faces) drawShadowMap(p *pass, side int) {
	bounds := space.NoBox()
	for _, chunk := range f.chunks {
		bounds = bounds.Union(chunk.bounds)
	}
	low, high := p.relativeBox(bounds)
	middle := high.Sub(low).Mul(0.5)
	radius := middle.Len() + 1
	sun := p.Sun()
	aside := mgl64.Vec3{1, 0, 0}
	isAlongSun := math.Abs(sun[0]) > 0.9
	if isAlongSun {
		aside = mgl64.Vec3{0, 1, 0}
	}
	fromSun := mgl64.LookAtV(middle, middle.Sub(sun), aside)
	f.shadow.sun = sun
	f.shadow.origin = bounds.Min
	f.shadow.texel = 2 * radius / float64(side)
	f.shadow.matrix = mgl64.Ortho(-radius, radius, -radius, radius, -radius, radius).Mul4(fromSun)

	f.shadow.resize(depths, image.Pt(side, side))
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	f.depthOnly.use()
	f.depthOnly.setMatrix("matrix", f.shadow.matrixFor(p))
	f.drawQuads(p, f.depthOnly, f.nearestFirst(p, sun), facingDirection(sun))
}

func (f *faces) draw(p *pass, _ int) progress {
	f.lit.use()
	p.setSurface(f.lit)
	f.lit.setMatrix("matrix", p.matrix())
	f.lit.setTexture("shadowMap", ownUnit, gl.TEXTURE_2D, f.shadow.id)
	f.lit.setMatrix("shadowMatrix", f.shadow.matrixFor(p))
	f.lit.set("shadowOffset", shadowOffset*f.shadow.texel)

	toEye := p.Rotation().Row(2)
	var inSight []placedChunk
	var lit region
	for _, chunk := range f.nearestFirst(p, toEye) {
		if reach := p.reach(chunk.bounds); !reach.empty() {
			inSight = append(inSight, chunk)
			lit = lit.union(reach)
		}
	}
	visible := facingPoint(toEye.Mul(p.Distance() / p.unit))
	if p.Orthographic {
		visible = facingDirection(toEye)
	}
	gl.Enable(gl.CULL_FACE)
	f.drawQuads(p, f.lit, inSight, visible)
	gl.Disable(gl.CULL_FACE)
	return progress{lit: lit}
}

// A placedChunk has its corner's position relative to the camera.
type placedChunk struct {
	*chunkFaces
	position mgl64.Vec3
}

// nearestFirst lists the chunks as seen from a direction, so that the depth test spares most hidden samples.
func (f *faces) nearestFirst(p *pass, from mgl64.Vec3) []placedChunk {
	var chunks []placedChunk
	for _, chunk := range f.chunks {
		chunks = append(chunks, placedChunk{chunk, p.relative(chunk.corner)})
	}
	slices.SortFunc(chunks, func(a, b placedChunk) int {
		return cmp.Or(cmp.Compare(b.position.Dot(from), a.position.Dot(from)), a.corner.Compare(b.corner))
	})
	return chunks
}

// A facing reports whether a chunk's faces with this normal can be seen, given the rearmost place that one may have.
type facing func(normal, rearmost mgl64.Vec3) bool

func facingDirection(direction mgl64.Vec3) facing {
	return func(normal, _ mgl64.Vec3) bool { return normal.Dot(direction) > 0 }
}

func facingPoint(eye mgl64.Vec3) facing {
	return func(normal, rearmost mgl64.Vec3) bool { return normal.Dot(eye.Sub(rearmost)) > 0 }
}

// drawQuads draws the chunks, each with only the directions that can be seen.
func (f *faces) drawQuads(p *pass, shader *program, chunks []placedChunk, visible facing) {
	gl.BindVertexArray(f.vertices)
	axes := mgl64.Ident3()
	for direction := range mesh.Directions {
		axis, looksUp := direction/2, direction%2 == 1
		normal := axes.Col(axis)
		if !looksUp {
			normal = normal.Mul(-1)
		}
		shader.setVector("normal", normal)
		shader.setVector("across", axes.Col((axis+1)%3))
		shader.setVector("along", axes.Col((axis+2)%3))
		for _, chunk := range chunks {
			rearmost := chunk.bounds.Max
			if looksUp {
				rearmost = chunk.bounds.Min
			}
			first := chunk.start[direction]
			count := chunk.start[direction+1] - first
			if count == 0 || !visible(normal, p.relative(rearmost)) {
				continue
			}
			p.spend(float64(count) * workPerFace)
			shader.setVector("chunkCorner", chunk.position)
			gl.BindBuffer(gl.ARRAY_BUFFER, chunk.buffer)
			gl.VertexAttribIPointerWithOffset(0, 1, gl.UNSIGNED_INT, 0, uintptr(bytesPerFace*first))
			gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(count))
		}
	}
}
