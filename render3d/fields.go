//go:build cgo

package render3d

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/render3d/internal/field"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// maxFieldBytes bounds each field, whatever the driver says that it could hold.
	maxFieldBytes = 1 << 30
	// partsPerUpload keeps the texels that wait for the driver to 8 MiB.
	partsPerUpload = 32
	// glowBrightness is the light of a glowing white cell, at the usual strength.
	glowBrightness = 2.5
)

// fields holds a scene's frame for field.glsl, and the frame before it while cells morph.
// A technique that embeds one has its method release.
type fields struct {
	now, before *fieldTexture
	// bounds is the box around what they have to draw. It is never empty.
	bounds space.Box
}

// A fieldTexture holds one frame as package field encodes it.
type fieldTexture struct {
	id     uint32
	frame  *space.Frame
	box    space.Box
	recipe field.Recipe
	// parts has an entry for each chunk that the box meets.
	parts uploads
}

func newFields() *fields { return &fields{now: newFieldTexture(), before: newFieldTexture()} }

func newFieldTexture() *fieldTexture {
	t := &fieldTexture{id: newTexture(gl.TEXTURE_3D)}
	setFilter(gl.TEXTURE_3D, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_3D, gl.TEXTURE_WRAP_R, gl.CLAMP_TO_EDGE)
	return t
}

// fieldBox returns what the fields of a pass cover. With no cells, that is a little space at the camera's center.
func fieldBox(p *pass) space.Box {
	if !p.extent.Empty() {
		return field.Box(p.extent)
	}
	center := p.Frame.Window.Project(p.Center)
	for axis := range center {
		center[axis] >>= p.Frame.Window.Level
	}
	return field.Box(p.Frame.Lattice.Box(p.Frame.Lattice.Key(center)))
}

// bidWithFields returns the bid of a technique that draws a pass from fields, if they are within the driver's limits.
func bidWithFields(p *pass, fitness fitness) bid {
	box := fieldBox(p)
	size, bytes := box.Size(), box.Volume()*field.TexelBytes
	if slices.Max(size[:]) > p.device.maxVolumeSide || bytes > maxFieldBytes {
		return bid{}
	}
	if p.Before != nil {
		bytes *= 2
	}
	return bid{fitness: fitness, bytes: bytes}
}

// hold brings the fields up to date.
func (f *fields) hold(p *pass, kind field.Kind) {
	box, recipe := fieldBox(p), field.NewRecipe(kind, p.mode.Tint, p.OpacityOf)
	if p.Continuous {
		recipe = recipe.Continuous()
	}
	hasMovedOn := p.Before != nil && p.Before == f.now.frame
	if hasMovedOn {
		f.now, f.before = f.before, f.now
	}
	f.now.hold(p.Frame, box, &recipe)
	if p.Before == nil {
		f.before.release()
	} else {
		f.before.hold(p.Before, box, &recipe)
	}
	f.bounds = f.now.parts.bounds().Union(f.before.parts.bounds())
	if f.bounds.Empty() {
		f.bounds = space.BoxOfSize(box.Min, 1)
	}
}

func (f *fields) release() {
	f.now.release()
	f.before.release()
}

// setFields sets the uniforms of field.glsl.
func (f *fields) setFields(p *pass, shader *program) {
	p.setGrid(shader, f.now.box, f.bounds)
	p.setLight(shader)
	size := f.now.box.Size()
	shader.set("fieldSize", float64(size[0]), float64(size[1]), float64(size[2]))
	shader.set("phase", p.Phase)
	shader.set("glowStrength", glowBrightness*p.Light.Glow)
	shader.setTexture("field", fieldUnit, gl.TEXTURE_3D, f.now.id)
	shader.setTexture("fieldBefore", fieldBeforeUnit, gl.TEXTURE_3D, f.before.id)
}

// inField returns a position in the world's cells as the shaders have it: in the frame's, from the fields' corner.
func (f *fields) inField(p *pass, position mgl64.Vec3) mgl64.Vec3 {
	return position.Mul(1 / p.unit).Sub(p.relative(f.now.box.Min))
}

func (t *fieldTexture) release() {
	if t.frame != nil {
		*t = fieldTexture{id: t.id}
		colorBytes.define3D(t.id, space.Point{})
	}
}

// hold uploads the parts of a frame that have changed.
func (t *fieldTexture) hold(frame *space.Frame, box space.Box, recipe *field.Recipe) {
	switch {
	case t.frame == nil || t.box != box:
		colorBytes.define3D(t.id, box.Size())
		t.parts = uploads{}
	case t.recipe != *recipe:
		t.parts = uploads{}
	case t.frame == frame:
		return
	}
	t.frame = frame
	t.box = box
	t.recipe = *recipe
	var stale []space.Point
	for key := range frame.Lattice.Keys(box).Points() {
		if t.parts.renew(key, chunkInputs{now: mesh.Around(frame, key)}) {
			stale = append(stale, key)
		}
	}
	for keys := range slices.Chunk(stale, partsPerUpload) {
		t.upload(keys)
	}
}

func (t *fieldTexture) upload(keys []space.Point) {
	boxOf := func(key space.Point) space.Box { return t.frame.Lattice.Box(key).Intersect(t.box) }
	texels := make([][]field.Texel, len(keys))
	inParallel(len(keys), func(i int) {
		part := t.parts[keys[i]]
		if part.inputs == (chunkInputs{}) {
			texels[i] = slices.Repeat([]field.Texel{field.Nothing}, int(boxOf(keys[i]).Volume()))
		} else {
			texels[i], part.bounds = t.recipe.Encode(t.frame, boxOf(keys[i]))
		}
	})
	for i, key := range keys {
		box := boxOf(key)
		colorBytes.replace3D(t.id, box.Min.Sub(t.box.Min), box.Size(), gl.Ptr(&texels[i][0].State))
	}
}
