//go:build cgo

package render3d

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/voxlife/voxlife/world/space"
)

// A texelFormat says how the driver stores a texel, and how one is handed to it.
type texelFormat struct {
	stored         int32
	channels, kind uint32
}

var (
	colorBytes   = texelFormat{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	colorHalves  = texelFormat{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	colorFloats  = texelFormat{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	words        = texelFormat{gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT}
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

// define3D gives a 3D texture a size.
func (f texelFormat) define3D(texture uint32, size space.Point) {
	gl.BindTexture(gl.TEXTURE_3D, texture)
	gl.TexImage3D(gl.TEXTURE_3D, 0, f.stored, int32(size[0]), int32(size[1]), int32(size[2]),
		0, f.channels, f.kind, nil)
}

// replace3D changes part of a 3D texture.
func (f texelFormat) replace3D(texture uint32, corner, size space.Point, texels unsafe.Pointer) {
	gl.BindTexture(gl.TEXTURE_3D, texture)
	gl.TexSubImage3D(gl.TEXTURE_3D, 0, int32(corner[0]), int32(corner[1]), int32(corner[2]),
		int32(size[0]), int32(size[1]), int32(size[2]), f.channels, f.kind, texels)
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
