//go:build cgo

package render3d

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A Renderer keeps what it has uploaded, so that the next picture costs only what changed.
// Its methods must be called on the thread that has the context, and it lives as long as that does.
type Renderer struct {
	// MaxMemory bounds the bytes of a volume's faces or texture in the driver. 0 is no limit.
	// A volume that fits neither way is not drawn, and [Renderer.Err] says so.
	MaxMemory int64

	faces   *faceRenderer
	rays    *rayRenderer
	flat    *flatRenderer
	overlay *overlay
	copier  *program

	palette     uint32
	paletteName string
	noVertices  uint32
	// latest holds the last drawing, and output a tile of it that is being read back.
	latest, previous, output target
	maxSide                  int
	software                 bool

	counted   *space.Frame
	faceCount int
	// refusal is the first scene that was not drawn since Err was last called.
	refusal error
}

var softwareNames = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|software|basic render`)

// New loads OpenGL through lookup, and compiles the shaders.
func New(lookup func(name string) unsafe.Pointer) (*Renderer, error) {
	if err := gl.InitWithProcAddrFunc(lookup); err != nil {
		return nil, fmt.Errorf("OpenGL 3.3 is needed, and the driver lacks %w", err)
	}
	r := &Renderer{
		palette:  newTexture(gl.TEXTURE_2D),
		output:   target{colorOnly: true},
		maxSide:  min(driverLimit(gl.MAX_RENDERBUFFER_SIZE), driverLimit(gl.MAX_TEXTURE_SIZE)),
		software: softwareNames.MatchString(gl.GoStr(gl.GetString(gl.RENDERER))),
	}
	gl.GenVertexArrays(1, &r.noVertices)
	var errs [5]error
	r.faces, errs[0] = newFaceRenderer()
	r.rays, errs[1] = newRayRenderer()
	r.flat, errs[2] = newFlatRenderer()
	r.overlay, errs[3] = newOverlay()
	r.copier, errs[4] = newProgram("copy.vert", "copy.frag")
	return r, cmp.Or(errs[:]...)
}

// Software reports whether the processor does the drawing, with no GPU.
func (r *Renderer) Software() bool { return r.software }

// Draw draws a scene, for [Renderer.Show], with quality samples for each pixel along each side: 2 is smooth, and
// below 1 is a draft. It returns once the driver has finished, so the time that it takes is the cost of the
// picture on any hardware. [Renderer.Err] says whether it failed.
func (r *Renderer) Draw(scene *view.Scene, quality float64) {
	for quality*float64(max(scene.Width, scene.Height)) > float64(r.maxSide) {
		quality /= 2
	}
	r.drawTile(scene, image.Rect(0, 0, scene.Width, scene.Height), quality)
	gl.Finish()
}

// Show copies the last drawing into part of a window whose height is given. area has y down.
// [Renderer.Err] says whether it failed.
func (r *Renderer) Show(area image.Rectangle, windowHeight int) { r.showIn(0, area, windowHeight) }

func (r *Renderer) showIn(framebuffer uint32, area image.Rectangle, height int) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	r.copyLatest(image.Rect(area.Min.X, height-area.Max.Y, area.Max.X, height-area.Min.Y), false)
}

// Texture uploads a picture for a widget to show, and returns its name.
func (r *Renderer) Texture(picture *image.RGBA) uint32 {
	texture := newTexture(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	width, height := int32(picture.Rect.Dx()), int32(picture.Rect.Dy())
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&picture.Pix[0]))
	return texture
}

// Clear fills the window with a color.
func (r *Renderer) Clear(color view.Color) {
	rgb := color.RGB()
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.ClearColor(rgb[0], rgb[1], rgb[2], 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

func (r *Renderer) drawTile(scene *view.Scene, tile image.Rectangle, quality float64) {
	p := newPass(scene, tile, quality, r.paletteTexture(scene.Palette))
	gl.Disable(gl.BLEND)
	gl.Enable(gl.DEPTH_TEST)
	var volume volumeTechnique
	if !scene.IsFlat() {
		var err error
		volume, err = r.prepareVolume(p)
		r.refusal = cmp.Or(r.refusal, err)
	}
	r.bindScene(image.Pt(max(1, int(float64(tile.Dx())*quality)), max(1, int(float64(tile.Dy())*quality))))
	clearToBackground(scene)
	gl.BindVertexArray(r.noVertices)
	if volume != nil {
		volume.draw(p)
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

func clearToBackground(scene *view.Scene) {
	if scene.Transparent {
		gl.ClearColor(0, 0, 0, 0)
	} else {
		rgb := scene.Background.RGB()
		gl.ClearColor(rgb[0], rgb[1], rgb[2], 1)
	}
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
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
