//go:build cgo

package render3d

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/view"
)

// A texelFormat says how the driver stores a texel, and how one is handed to it.
type texelFormat struct {
	stored         int32
	channels, kind uint32
}

var (
	colorBytes   = texelFormat{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	colorHalves  = texelFormat{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	grayBytes    = texelFormat{gl.R8, gl.RED, gl.UNSIGNED_BYTE}
	integerBytes = texelFormat{gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE}
	depths       = texelFormat{gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT, gl.FLOAT}
)

// define gives the bound 2D texture a size, and its texels unless they are nil.
func (f texelFormat) define(size image.Point, texels unsafe.Pointer) {
	gl.TexImage2D(gl.TEXTURE_2D, 0, f.stored, int32(size.X), int32(size.Y), 0, f.channels, f.kind, texels)
}

// replace changes part of the bound 2D texture.
func (f texelFormat) replace(corner, size image.Point, texels unsafe.Pointer) {
	x, y := int32(corner.X), int32(corner.Y)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, x, y, int32(size.X), int32(size.Y), f.channels, f.kind, texels)
}

// newTexture returns a texture that is read texel by texel, and leaves it bound.
func newTexture(kind uint32) uint32 {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(kind, texture)
	setFilter(kind, gl.NEAREST)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return texture
}

// setFilter says how the bound texture is read between its texels.
func setFilter(kind uint32, filter int32) {
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, filter)
}

func driverLimit(name uint32) int {
	var limit int32
	gl.GetIntegerv(name, &limit)
	return int(limit)
}

// paletteSteps is the width of a palette's texture, as paint.glsl has it.
const paletteSteps = 256

// A paletteTexture holds the palette that was last used.
type paletteTexture struct {
	id   uint32
	name string
}

// holding returns the texture, with a palette in it.
func (t *paletteTexture) holding(palette view.Palette) uint32 {
	name := palette.String()
	if t.id == 0 {
		t.id = newTexture(gl.TEXTURE_2D)
	} else if name == t.name {
		return t.id
	}
	t.name = name
	var ramp [paletteSteps][3]float32
	for i := range ramp {
		ramp[i] = palette.At(float64(i) / (paletteSteps - 1))
	}
	gl.BindTexture(gl.TEXTURE_2D, t.id)
	texelFormat{gl.RGBA8, gl.RGB, gl.FLOAT}.define(image.Pt(paletteSteps, 1), gl.Ptr(&ramp[0][0]))
	return t.id
}
