//go:build cgo

package render3d

import (
	"cmp"
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/voxlife/voxlife/render3d/view"
)

// An overlay collects lines, fills and text as triangles, and draws them together.
type overlay struct {
	*pass
	shader           *program
	vertices, buffer uint32
	triangles        []overlayVertex
	font             *opentype.Font
	atlases          map[int]*atlas
	atlas            *atlas
}

type overlayVertex struct {
	position [3]float32
	glyph    [2]float32
	ink      ink
}

// An ink is a color with its opacity multiplied in.
type ink [4]float32

func newInk(color view.Color, opacity float32) ink {
	rgb := color.RGB()
	return ink{rgb[0] * opacity, rgb[1] * opacity, rgb[2] * opacity, opacity}
}

// A spot is a pixel of the whole picture, and a depth in clip space.
type spot = mgl64.Vec3

// An atlas has the printable ASCII characters at one size, in square cells, 16 to a row. Its first texel is solid.
type atlas struct {
	texture  uint32
	cell     int
	advances [128]int
}

const fontPixels = 13

func newOverlay() (*overlay, error) {
	o := &overlay{atlases: map[int]*atlas{}}
	gl.GenVertexArrays(1, &o.vertices)
	gl.GenBuffers(1, &o.buffer)
	gl.BindVertexArray(o.vertices)
	gl.BindBuffer(gl.ARRAY_BUFFER, o.buffer)
	offset := uintptr(0)
	for i, floats := range []int32{3, 2, 4} {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribPointerWithOffset(uint32(i), floats, gl.FLOAT, false, int32(unsafe.Sizeof(overlayVertex{})), offset)
		offset += 4 * uintptr(floats)
	}
	var errs [2]error
	o.shader, errs[0] = newProgram("overlay.vert", "overlay.frag")
	o.font, errs[1] = opentype.Parse(goregular.TTF)
	return o, cmp.Or(errs[:]...)
}

func (p *pass) textScale() float64 { return cmp.Or(p.TextScale, 1) }

func (o *overlay) begin(p *pass) {
	o.pass = p
	size := min(max(int(math.Round(fontPixels*p.textScale()*p.quality)), 4), 160)
	if o.atlases[size] == nil {
		o.atlases[size] = newAtlas(o.font, size)
	}
	o.atlas = o.atlases[size]
}

func newAtlas(typeface *opentype.Font, size int) *atlas {
	a := &atlas{texture: newTexture(gl.TEXTURE_2D), cell: size*4/3 + 1}
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72}) // it cannot fail
	sheet := image.NewAlpha(image.Rect(0, 0, 16*a.cell, 8*a.cell))
	sheet.Pix[0] = 255
	for c := ' '; c < 127; c++ {
		pen := font.Drawer{Dst: sheet, Src: image.Opaque, Face: face, Dot: fixed.P(int(c)%16*a.cell+1, int(c)/16*a.cell+size)}
		a.advances[c] = pen.MeasureString(string(c)).Round()
		pen.DrawString(string(c))
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(sheet.Rect.Dx()), int32(sheet.Rect.Dy()), 0, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(&sheet.Pix[0]))
	return a
}

func (o *overlay) flush() {
	if len(o.triangles) == 0 {
		return
	}
	o.shader.use()
	o.shader.setTexture("atlas", 2, gl.TEXTURE_2D, o.atlas.texture)
	gl.BindVertexArray(o.vertices)
	gl.BindBuffer(gl.ARRAY_BUFFER, o.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, len(o.triangles)*int(unsafe.Sizeof(overlayVertex{})), gl.Ptr(&o.triangles[0].position[0]), gl.STREAM_DRAW)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(o.triangles)))
	o.triangles = o.triangles[:0]
}

// quad adds four corners, in the order of a strip. A glyph's square is at texel, and is side wide.
func (o *overlay) quad(corners [4]spot, color ink, texel image.Point, side int) {
	for _, i := range []int{0, 1, 2, 2, 1, 3} {
		x, y := (corners[i][0]-float64(o.tile.Min.X))/float64(o.tile.Dx()), (corners[i][1]-float64(o.tile.Min.Y))/float64(o.tile.Dy())
		o.triangles = append(o.triangles, overlayVertex{
			[3]float32{float32(2*x - 1), float32(1 - 2*y), float32(corners[i][2])},
			[2]float32{float32(texel.X + i%2*side), float32(texel.Y + i/2*side)}, color,
		})
	}
}

func (o *overlay) stroke(from, to spot, width float64, color ink) {
	along := to.Sub(from).Vec2()
	if along.Len() == 0 {
		return
	}
	side := spot{-along[1], along[0], 0}.Mul(max(width*math.Round(o.textScale()), 1/o.quality) / 2 / along.Len())
	o.quad([4]spot{from.Sub(side), from.Add(side), to.Sub(side), to.Add(side)}, color, image.Point{}, 0)
}

// toSpot finishes the projection of a point in clip space.
func (o *overlay) toSpot(clip mgl64.Vec4) spot {
	ndc := clip.Vec3().Mul(1 / clip[3])
	return spot{float64(o.tile.Min.X) + (ndc[0]+1)/2*float64(o.tile.Dx()), float64(o.tile.Min.Y) + (1-ndc[1])/2*float64(o.tile.Dy()), ndc[2] - 1e-5}
}

// line draws between two positions in the world, cut off where it passes behind the eye.
func (o *overlay) line(from, to mgl64.Vec3, width float64, color ink) {
	a, b := o.clip.Mul4x1(from.Vec4(1)), o.clip.Mul4x1(to.Vec4(1))
	if a[2]+a[3] < b[2]+b[3] {
		a, b = b, a
	}
	ahead, behind := a[2]+a[3], b[2]+b[3]
	if behind < 0 {
		b = a.Add(b.Sub(a).Mul(ahead / (ahead - behind)))
	}
	if ahead > 0 {
		o.stroke(o.toSpot(a), o.toSpot(b), width, color)
	}
}

// fill colors a quadrilateral in the world, unless part of it is behind the eye.
func (o *overlay) fill(corners [4]mgl64.Vec3, color ink) {
	var spots [4]spot
	for i, corner := range corners {
		clip := o.clip.Mul4x1(corner.Vec4(1))
		if spots[i] = o.toSpot(clip); clip[3] <= 0 {
			return
		}
	}
	o.quad(spots, color, image.Point{}, 0)
}

func (o *overlay) textWidth(text string) float64 {
	width := 0
	for _, c := range []byte(text) {
		width += o.atlas.advances[c%128]
	}
	return float64(width) / o.quality
}

func (o *overlay) lineHeight() float64 { return float64(o.atlas.cell) / o.quality }

// text writes from a top left corner.
func (o *overlay) text(x, y float64, text string, color ink) {
	x, y, side := math.Round(x), math.Round(y), o.lineHeight()
	for _, c := range text {
		if c < ' ' || c >= 127 {
			c = '?'
		}
		o.quad([4]spot{{x, y}, {x + side, y}, {x, y + side}, {x + side, y + side}}, color, image.Pt(int(c)%16, int(c)/16).Mul(o.atlas.cell), o.atlas.cell)
		x += float64(o.atlas.advances[c]) / o.quality
	}
}
