//go:build cgo

package render3d

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/voxlife/voxlife/render3d/view"
)

// paletteSteps is the width of a palette's texture, as paint.glsl has it.
const paletteSteps = 256

// The rows of a palette's texture. Those after the first have a texel for each state.
const (
	rampRow     = iota
	exactRow    // its exact color
	materialRow // its opacity in red, and in green whether it glows
	paletteRows
)

// A paletteTexture holds the colors and the materials that were last used.
type paletteTexture struct {
	id     uint32
	texels *[paletteRows][paletteSteps][3]float32
}

// holding returns the texture, with those of a view in it.
func (t *paletteTexture) holding(v *view.View) uint32 {
	texels := new([paletteRows][paletteSteps][3]float32)
	for i := range paletteSteps {
		texels[rampRow][i] = v.Palette.At(float64(i) / (paletteSteps - 1))
		texels[materialRow][i][0] = float32(v.OpacityOf(uint8(i)))
		if v.Glow.Has(uint8(i)) {
			texels[materialRow][i][1] = 1
		}
		if i >= 1 && i <= len(v.Colors) {
			texels[exactRow][i] = v.Colors[i-1].RGB()
		}
	}
	if t.id == 0 {
		t.id = newTexture(gl.TEXTURE_2D)
	} else if *texels == *t.texels {
		return t.id
	}
	t.texels = texels
	gl.BindTexture(gl.TEXTURE_2D, t.id)
	texelFormat{gl.RGBA8, gl.RGB, gl.FLOAT}.define(image.Pt(paletteSteps, paletteRows), gl.Ptr(&t.texels[0][0][0]))
	return t.id
}
