//go:build cgo

package render3d

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const atlasColumns, atlasRows = 16, 8

// An atlas has the printable ASCII characters at one size, in square cells. Its first texel is solid.
type atlas struct {
	texture  uint32
	cell     int
	advances [atlasColumns * atlasRows]int
}

func newAtlas(typeface *opentype.Font, size int) *atlas {
	a := &atlas{texture: newTexture(gl.TEXTURE_2D), cell: size*4/3 + 1}
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72}) // it cannot fail
	sheet := image.NewAlpha(image.Rect(0, 0, atlasColumns*a.cell, atlasRows*a.cell))
	sheet.Pix[0] = 255
	for c := ' '; c <= '~'; c++ {
		corner := a.square(c).Min
		pen := font.Drawer{Dst: sheet, Src: image.Opaque, Face: face, Dot: fixed.P(corner.X+1, corner.Y+size)}
		a.advances[c] = pen.MeasureString(string(c)).Round()
		pen.DrawString(string(c))
	}
	grayBytes.define(sheet.Rect.Size(), gl.Ptr(&sheet.Pix[0]))
	return a
}

// square returns the texels of a character.
func (a *atlas) square(c rune) image.Rectangle {
	column, row := int(c)%atlasColumns, int(c)/atlasColumns
	return image.Rect(column*a.cell, row*a.cell, (column+1)*a.cell, (row+1)*a.cell)
}

// printable returns a character, or a stand-in if no atlas has it.
func printable(c rune) rune {
	if c < ' ' || c > '~' {
		return '?'
	}
	return c
}
