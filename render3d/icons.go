//go:build cgo

package render3d

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// iconPixels is how wide cells must be to be drawn as icons.
const iconPixels = 7

// An iconTexture holds the set of icons that was last used, with a layer for each.
type iconTexture struct {
	id  uint32
	set image.Image
}

// showsIcons reports whether a flat picture is drawn with icons.
func (p *pass) showsIcons() bool {
	return p.Icons && p.IconSet != nil && p.unit == 1 && p.PixelsPerCell() >= iconPixels
}

// use gives a shader the icons of a pass.
func (t *iconTexture) use(shader *program, p *pass) {
	side := p.IconSet.Bounds().Dx()
	if t.set != p.IconSet {
		t.upload(p.IconSet)
	}
	_, isMask := p.IconSet.(*image.Gray)
	shader.setBool("iconsAreMasks", isMask)
	shader.set("iconDetail", math.Log2(float64(side)/p.PixelsPerCell()))
	shader.setTexture("icons", ownUnit+1, gl.TEXTURE_2D_ARRAY, t.id)
}

func (t *iconTexture) upload(set image.Image) {
	if t.id == 0 {
		t.id = newTexture(gl.TEXTURE_2D_ARRAY)
	}
	t.set = set
	texels := image.NewRGBA(set.Bounds())
	draw.Draw(texels, texels.Rect, set, texels.Rect.Min, draw.Src)
	side := int32(texels.Rect.Dx())
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, t.id)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, colorBytes.stored, side, side, int32(texels.Rect.Dy())/side,
		0, colorBytes.channels, colorBytes.kind, gl.Ptr(texels.Pix))
	gl.GenerateMipmap(gl.TEXTURE_2D_ARRAY)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
}
