//go:build cgo

package render3d

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	bytesPerFace = 4
	// maxFaces bounds the buffers at 256 MiB, unless the volume is too wide for rays.
	maxFaces = 64 << 20
	// chunksPerBatch keeps the faces that wait for the driver to about 12 MiB, in the densest soup.
	chunksPerBatch = 32
)

// A faceRenderer draws a volume as instanced quads, with a shadow map.
type faceRenderer struct {
	lit, depthOnly *program
	vertices       uint32
	chunks         map[space.Point]*chunkFaces
	frame          *space.Frame
	coloring       view.Coloring

	shadowBuffer, shadowMap uint32
	shadowSide              int
	shadowSun               mgl64.Vec3 // zero while the map is out of date
	// shadowMatrix maps positions relative to shadowOrigin, so the map outlasts a move of the camera.
	shadowMatrix mgl64.Mat4
	shadowOrigin space.Point
	shadowTexel  float64
}

type chunkFaces struct {
	around mesh.Surroundings
	box    space.Box // around its cells
	corner space.Point
	buffer uint32
	start  [mesh.Directions + 1]int
}

func newFaceRenderer() (*faceRenderer, error) {
	r := &faceRenderer{chunks: map[space.Point]*chunkFaces{}, shadowMap: newTexture(gl.TEXTURE_2D)}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, 1, 1, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	gl.GenFramebuffers(1, &r.shadowBuffer)
	gl.GenVertexArrays(1, &r.vertices)
	gl.BindVertexArray(r.vertices)
	gl.EnableVertexAttribArray(0)
	gl.VertexAttribDivisor(0, 1)
	var errs [2]error
	r.lit, errs[0] = newProgram("faces.vert", "faces.frag")
	r.depthOnly, errs[1] = newProgram("shadow.vert", "shadow.frag")
	return r, cmp.Or(errs[:]...)
}

// update extracts and uploads the chunks whose surroundings changed, and redraws the shadow map if any did.
func (r *faceRenderer) update(p *pass) {
	if r.frame != p.Frame || r.coloring != p.paint.Coloring {
		r.extract(p.Frame, p.paint.Coloring)
	}
	side := 1024
	for side < p.Height*int(math.Ceil(p.quality)) && side < min(4096, driverLimit(gl.MAX_TEXTURE_SIZE)) {
		side *= 2
	}
	if p.Shadows && len(r.chunks) > 0 && (r.shadowSun != p.sun() || r.shadowSide < side) {
		r.drawShadowMap(p, side)
	}
}

// release gives the buffers' memory back, and lets go of the frame.
func (r *faceRenderer) release() {
	for _, chunk := range r.chunks {
		gl.DeleteBuffers(1, &chunk.buffer)
	}
	clear(r.chunks)
	r.frame = nil
}

func (r *faceRenderer) extract(frame *space.Frame, coloring view.Coloring) {
	for key, chunk := range r.chunks {
		if frame.Chunks[key] == nil {
			gl.DeleteBuffers(1, &chunk.buffer)
			delete(r.chunks, key)
			r.shadowSun = mgl64.Vec3{}
		}
	}
	var stale []*chunkFaces
	for key := range frame.Chunks {
		if r.chunks[key] == nil {
			r.chunks[key] = &chunkFaces{corner: frame.Lattice.Box(key).Min}
			gl.GenBuffers(1, &r.chunks[key].buffer)
		}
		if chunk, around := r.chunks[key], mesh.Around(frame, key); around != chunk.around || coloring != r.coloring {
			chunk.around, stale, r.shadowSun = around, append(stale, chunk), mgl64.Vec3{}
		}
	}
	r.frame, r.coloring = frame, coloring
	for batch := range slices.Chunk(stale, chunksPerBatch) {
		extracted := make([]*mesh.Faces, len(batch))
		inParallel(len(batch), func(i int) {
			extracted[i], batch[i].box = batch[i].around.Extract(coloring), batch[i].around[13].Cells.Bounds()
		})
		for i, faces := range extracted {
			if batch[i].start = faces.Start; len(faces.List) > 0 {
				gl.BindBuffer(gl.ARRAY_BUFFER, batch[i].buffer)
				gl.BufferData(gl.ARRAY_BUFFER, bytesPerFace*len(faces.List), gl.Ptr(&faces.List[0]), gl.STREAM_DRAW)
			}
		}
	}
}

func (r *faceRenderer) drawShadowMap(p *pass, side int) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.shadowBuffer)
	if side != r.shadowSide {
		r.shadowSide = side
		gl.BindTexture(gl.TEXTURE_2D, r.shadowMap)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, int32(side), int32(side), 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, r.shadowMap, 0)
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	}
	bounds := space.NoBox()
	for _, chunk := range r.chunks {
		bounds = bounds.Union(chunk.box)
	}
	low, high := p.relativeBox(bounds)
	radius := high.Sub(low).Len()/2 + 1
	middle := high.Sub(low).Mul(0.5)
	r.shadowOrigin, r.shadowSun, r.shadowTexel = bounds.Min, p.sun(), 2*radius/float64(side)
	r.shadowMatrix = mgl64.Ortho(-radius, radius, -radius, radius, -radius, radius).
		Mul4(mgl64.LookAtV(middle, middle.Sub(p.sun()), mgl64.Vec3{1, 0, 0}))
	gl.Viewport(0, 0, int32(side), int32(side))
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	r.depthOnly.use()
	r.depthOnly.setMatrix("matrix", r.sunMatrix(p))
	facesSun := func(normal, _ mgl64.Vec3) bool { return normal.Dot(r.shadowSun) > 0 }
	r.drawQuads(p, r.depthOnly, r.nearestFirst(p, r.shadowSun), facesSun)
}

func (r *faceRenderer) sunMatrix(p *pass) mgl64.Mat4 {
	return r.shadowMatrix.Mul4(mgl64.Translate3D(p.relative(r.shadowOrigin).Mul(-1).Elem()))
}

func (r *faceRenderer) draw(p *pass) {
	r.lit.use()
	p.setLight(r.lit)
	r.lit.setTexture("shadowMap", 2, gl.TEXTURE_2D, r.shadowMap)
	r.lit.setMatrix("shadowMatrix", r.sunMatrix(p))
	r.lit.set("shadowOffset", 1.5*r.shadowTexel)
	back := p.Rotation().Row(2)
	eye := back.Mul(p.Distance() / p.unit)
	gl.Enable(gl.CULL_FACE)
	chunks := slices.DeleteFunc(r.nearestFirst(p, back), func(c placedChunk) bool { return p.misses(c.box) })
	r.drawQuads(p, r.lit, chunks, func(normal, rearmost mgl64.Vec3) bool {
		if p.Orthographic {
			return normal.Dot(back) > 0
		}
		return normal.Dot(eye.Sub(rearmost)) > 0
	})
	gl.Disable(gl.CULL_FACE)
}

// A placedChunk has its corner's position relative to the camera.
type placedChunk struct {
	*chunkFaces
	position mgl64.Vec3
}

// nearestFirst lists the chunks as seen from a direction.
func (r *faceRenderer) nearestFirst(p *pass, from mgl64.Vec3) []placedChunk {
	var chunks []placedChunk
	for _, chunk := range r.chunks {
		chunks = append(chunks, placedChunk{chunk, p.relative(chunk.corner)})
	}
	slices.SortFunc(chunks, func(a, b placedChunk) int {
		return cmp.Or(cmp.Compare(b.position.Dot(from), a.position.Dot(from)), a.corner.Compare(b.corner))
	})
	return chunks
}

// A facing reports whether a chunk's faces with this normal can be seen, given the rearmost place that one may have.
type facing func(normal, rearmost mgl64.Vec3) bool

// drawQuads draws the chunks, each with only the directions that can be seen.
func (r *faceRenderer) drawQuads(p *pass, shader *program, chunks []placedChunk, faces facing) {
	gl.BindVertexArray(r.vertices)
	for direction := range mesh.Directions {
		axis, axes := direction/2, mgl64.Ident3()
		normal := axes.Col(axis).Mul(float64(direction%2*2 - 1))
		shader.setVector("normal", normal)
		shader.setVector("across", axes.Col((axis+1)%3))
		shader.setVector("along", axes.Col((axis+2)%3))
		for _, chunk := range chunks {
			first, count := chunk.start[direction], chunk.start[direction+1]-chunk.start[direction]
			if count == 0 || !faces(normal, p.relative([2]space.Point{chunk.box.Max, chunk.box.Min}[direction%2])) {
				continue
			}
			shader.setVector("chunkCorner", chunk.position)
			gl.BindBuffer(gl.ARRAY_BUFFER, chunk.buffer)
			gl.VertexAttribIPointerWithOffset(0, 1, gl.UNSIGNED_INT, 0, uintptr(bytesPerFace*first))
			gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(count))
		}
	}
}
