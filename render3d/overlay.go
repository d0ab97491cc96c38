//go:build cgo

package render3d

import (
	"cmp"
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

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

const (
	fontPixels = 13
	// A font is drawn at the size of its samples, within these.
	minFontSamples, maxFontSamples = 4, 160
	// lineLift brings lines a little nearer in clip space, so that the faces they lie on do not hide them.
	lineLift = 1e-5

	vertexBytes = int(unsafe.Sizeof(overlayVertex{}))
)

func newOverlay() (*overlay, error) {
	o := &overlay{atlases: map[int]*atlas{}}
	gl.GenVertexArrays(1, &o.vertices)
	gl.GenBuffers(1, &o.buffer)
	gl.BindVertexArray(o.vertices)
	gl.BindBuffer(gl.ARRAY_BUFFER, o.buffer)
	offset := uintptr(0)
	for i, floats := range []int32{3, 2, 4} {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribPointerWithOffset(uint32(i), floats, gl.FLOAT, false, int32(vertexBytes), offset)
		offset += 4 * uintptr(floats)
	}
	var errs [2]error
	o.shader, errs[0] = newProgram("overlay.vert", "overlay.frag")
	o.font, errs[1] = opentype.Parse(goregular.TTF)
	return o, cmp.Or(errs[:]...)
}

func (o *overlay) begin(p *pass) {
	o.pass = p
	size := min(max(int(math.Round(fontPixels*p.textScale()*p.quality)), minFontSamples), maxFontSamples)
	if o.atlases[size] == nil {
		o.atlases[size] = newAtlas(o.font, size)
	}
	o.atlas = o.atlases[size]
}

func (o *overlay) flush() {
	if len(o.triangles) == 0 {
		return
	}
	o.shader.use()
	o.shader.setTexture("atlas", ownUnit, gl.TEXTURE_2D, o.atlas.texture)
	gl.BindVertexArray(o.vertices)
	gl.BindBuffer(gl.ARRAY_BUFFER, o.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, len(o.triangles)*vertexBytes, gl.Ptr(&o.triangles[0].position[0]), gl.STREAM_DRAW)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(o.triangles)))
	o.triangles = o.triangles[:0]
}

// flushAmongCells is flush for lines that a volume's cells may hide. It leaves the depth as the technique made it.
func (o *overlay) flushAmongCells() {
	if !o.IsFlat() {
		gl.Enable(gl.DEPTH_TEST)
	}
	gl.DepthMask(false)
	o.flush()
	gl.DepthMask(true)
	gl.Disable(gl.DEPTH_TEST)
}

// quad adds four corners, in the order of a strip. They show a square of the atlas, or are solid if that is empty.
func (o *overlay) quad(corners [4]spot, color ink, glyph image.Rectangle) {
	tile := regionOf(o.tile)
	for _, i := range []int{0, 1, 2, 2, 1, 3} {
		x := (corners[i][0] - tile.left) / tile.width()
		y := (corners[i][1] - tile.top) / tile.height()
		o.triangles = append(o.triangles, overlayVertex{
			position: [3]float32{float32(2*x - 1), float32(1 - 2*y), float32(corners[i][2])},
			glyph:    [2]float32{float32(glyph.Min.X + i%2*glyph.Dx()), float32(glyph.Min.Y + i/2*glyph.Dy())},
			ink:      color,
		})
	}
}

func (o *overlay) solid(corners [4]spot, color ink) { o.quad(corners, color, image.Rectangle{}) }

func rectangle(x, y, width, height float64) [4]spot {
	return [4]spot{{x, y}, {x + width, y}, {x, y + height}, {x + width, y + height}}
}

// stroke draws a line that is at least one sample wide.
func (o *overlay) stroke(from, to spot, width float64, color ink) {
	along := to.Sub(from).Vec2()
	if along.Len() == 0 {
		return
	}
	pixels := max(width*math.Round(o.textScale()), 1/o.quality)
	side := spot{-along[1], along[0], 0}.Mul(pixels / 2 / along.Len())
	o.solid([4]spot{from.Sub(side), from.Add(side), to.Sub(side), to.Add(side)}, color)
}

// toSpot finishes the projection of a point in clip space.
func (o *overlay) toSpot(clip mgl64.Vec4) spot {
	tile := regionOf(o.tile)
	ndc := clip.Vec3().Mul(1 / clip[3])
	return spot{tile.left + (ndc[0]+1)/2*tile.width(), tile.top + (1-ndc[1])/2*tile.height(), ndc[2] - lineLift}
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
		if clip[3] <= 0 {
			return
		}
		spots[i] = o.toSpot(clip)
	}
	o.solid(spots, color)
}

func (o *overlay) textWidth(text string) float64 {
	width := 0
	for _, c := range text {
		width += o.atlas.advances[printable(c)]
	}
	return float64(width) / o.quality
}

func (o *overlay) lineHeight() float64 { return float64(o.atlas.cell) / o.quality }

// text writes from a top left corner.
func (o *overlay) text(x, y float64, text string, color ink) {
	x, y = math.Round(x), math.Round(y)
	side := o.lineHeight()
	for _, c := range text {
		c = printable(c)
		o.quad(rectangle(x, y, side, side), color, o.atlas.square(c))
		x += float64(o.atlas.advances[c]) / o.quality
	}
}
