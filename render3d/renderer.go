//go:build cgo

package render3d

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A Renderer keeps what it has uploaded, so that the next picture costs only what changed.
// Its methods must be called on the thread that has the context, and it lives as long as that does.
type Renderer struct {
	faces   *faceRenderer
	rays    *rayRenderer
	flat    *flatRenderer
	overlay *overlay

	palette     uint32
	paletteName string
	noVertices  uint32
	// scenes holds the last picture at each quality, so that switching does not reallocate.
	scenes   map[float64]*target
	latest   *target
	output   target
	maxSide  int
	software bool

	counted   *space.Frame
	faceCount int
}

// New loads OpenGL through lookup, and compiles the shaders.
func New(lookup func(name string) unsafe.Pointer) (*Renderer, error) {
	if err := gl.InitWithProcAddrFunc(lookup); err != nil {
		return nil, fmt.Errorf("OpenGL 3.3 is needed, and the driver lacks %w", err)
	}
	r := &Renderer{
		palette: newTexture(gl.TEXTURE_2D), scenes: map[float64]*target{},
		maxSide:  min(driverLimit(gl.MAX_RENDERBUFFER_SIZE), driverLimit(gl.MAX_TEXTURE_SIZE)),
		software: regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|software|basic render`).MatchString(gl.GoStr(gl.GetString(gl.RENDERER))),
	}
	gl.GenVertexArrays(1, &r.noVertices)
	var errs [4]error
	r.faces, errs[0] = newFaceRenderer()
	r.rays, errs[1] = newRayRenderer()
	r.flat, errs[2] = newFlatRenderer()
	r.overlay, errs[3] = newOverlay()
	return r, cmp.Or(errs[:]...)
}

// Software reports whether the processor does the drawing, with no GPU.
func (r *Renderer) Software() bool { return r.software }

// Draw draws a scene, for [Renderer.Show], with quality samples for each pixel along each side: 2 is smooth, and below 1 is a draft.
func (r *Renderer) Draw(scene *view.Scene, quality float64) {
	for quality*float64(max(scene.Width, scene.Height)) > float64(r.maxSide) {
		quality /= 2
	}
	if r.drawTile(scene, image.Rect(0, 0, scene.Width, scene.Height), quality); r.software {
		gl.Finish() // so that the caller can time it
	}
}

// Show copies the last drawing into part of a window whose height is given. area has y down.
func (r *Renderer) Show(area image.Rectangle, windowHeight int) {
	r.copyTo(0, image.Rect(area.Min.X, windowHeight-area.Max.Y, area.Max.X, windowHeight-area.Min.Y))
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}

// Texture uploads a picture for a widget to show, and returns its name.
func (r *Renderer) Texture(picture *image.RGBA) uint32 {
	texture := newTexture(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(picture.Rect.Dx()), int32(picture.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&picture.Pix[0]))
	return texture
}

// Clear fills the window with a color.
func (r *Renderer) Clear(color view.Color) {
	rgb := color.RGB()
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.ClearColor(rgb[0], rgb[1], rgb[2], 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

func (r *Renderer) copyTo(framebuffer uint32, to image.Rectangle) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, r.latest.framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
	filter := uint32(gl.LINEAR)
	if to.Dx() == r.latest.width {
		filter = gl.NEAREST
	}
	gl.BlitFramebuffer(0, 0, int32(r.latest.width), int32(r.latest.height),
		int32(to.Min.X), int32(to.Min.Y), int32(to.Max.X), int32(to.Max.Y), gl.COLOR_BUFFER_BIT, filter)
}

// maxTile bounds the side of the pieces that [Renderer.Image] draws.
const maxTile = 2048

// Image draws a scene of any size, a tile at a time, and reads it back. It replaces the last drawing.
func (r *Renderer) Image(scene *view.Scene) (*image.RGBA, error) {
	picture, quality, side := image.NewRGBA(image.Rect(0, 0, scene.Width, scene.Height)), 1.0, min(maxTile, r.maxSide/2)
	if scene.Antialias {
		quality = 2
	}
	for y := 0; y < scene.Height; y += side {
		for x := 0; x < scene.Width; x += side {
			tile := image.Rect(x, y, x+side, y+side).Intersect(picture.Rect)
			r.drawTile(scene, tile, quality)
			r.output.bind(tile.Dx(), tile.Dy())
			r.copyTo(r.output.framebuffer, image.Rectangle{image.Pt(0, tile.Dy()), image.Pt(tile.Dx(), 0)})
			gl.BindFramebuffer(gl.FRAMEBUFFER, r.output.framebuffer)
			gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(scene.Width))
			gl.ReadPixels(0, 0, int32(tile.Dx()), int32(tile.Dy()), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&picture.Pix[picture.PixOffset(x, y)]))
		}
	}
	if code := gl.GetError(); code != gl.NO_ERROR {
		return nil, fmt.Errorf("the graphics driver failed with error %#x; it may be out of memory", code)
	}
	return picture, nil
}

func (r *Renderer) drawTile(scene *view.Scene, tile image.Rectangle, quality float64) {
	if r.scenes[quality] == nil {
		r.scenes[quality] = new(target)
	}
	r.latest = r.scenes[quality]
	p := newPass(scene, tile, quality, r.paletteTexture(scene.Palette))
	gl.Disable(gl.BLEND)
	gl.Enable(gl.DEPTH_TEST)
	useRays := !scene.IsFlat() && r.prefersRays(scene) && r.rays.update(p)
	if !scene.IsFlat() && !useRays {
		r.faces.update(p)
	}
	r.latest.bind(max(1, int(float64(tile.Dx())*quality)), max(1, int(float64(tile.Dy())*quality)))
	background := scene.Background.RGB()
	if gl.ClearColor(background[0], background[1], background[2], 1); scene.Transparent {
		gl.ClearColor(0, 0, 0, 0)
	}
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.BindVertexArray(r.noVertices)
	if useRays {
		r.rays.draw(p)
	} else if !scene.IsFlat() {
		r.faces.draw(p)
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	r.overlay.begin(p)
	if scene.IsFlat() {
		gl.Disable(gl.DEPTH_TEST)
		r.overlay.grid()
		r.overlay.flush()
		gl.BindVertexArray(r.noVertices)
		r.flat.draw(p)
	}
	r.overlay.outline()
	r.overlay.flush()
	gl.Disable(gl.DEPTH_TEST)
	r.overlay.annotations()
	r.overlay.flush()
}

// prefersRays weighs the cost of each face against that of each pixel. A software renderer pays far more for a face.
func (r *Renderer) prefersRays(scene *view.Scene) bool {
	if r.counted != scene.Frame {
		r.counted, r.faceCount = scene.Frame, mesh.EstimateFaces(scene.Frame)
	}
	if scene.Renderer != view.AutoRenderer && r.faceCount < maxFaces {
		return scene.Renderer == view.Rays
	}
	pixelsPerFace := 1
	if r.software {
		pixelsPerFace = 30
	}
	return r.faceCount > min(scene.Width*scene.Height/pixelsPerFace, maxFaces)
}

func (r *Renderer) paletteTexture(palette view.Palette) uint32 {
	if name := palette.String(); name != r.paletteName {
		r.paletteName = name
		var ramp [256][3]float32
		for i := range ramp {
			ramp[i] = palette.At(float64(i) / 255)
		}
		gl.BindTexture(gl.TEXTURE_2D, r.palette)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 256, 1, 0, gl.RGB, gl.FLOAT, gl.Ptr(&ramp[0][0]))
	}
	return r.palette
}
