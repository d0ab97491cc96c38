//go:build cgo

package render3d

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"unsafe"
	"weak"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/internal/binding"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// A Renderer keeps what it has uploaded, so that the next picture costs only what changed.
// Its methods must be called on the thread that has the context, and it lives as long as that does.
type Renderer struct {
	// MaxMemory bounds the bytes of a volume's faces or texture in the driver. 0 is no limit.
	// A volume that fits neither way is not drawn, and [Renderer.Err] says so.
	MaxMemory int64
	// Watch, if it is set, is called as [Renderer.Image] and [Renderer.DrawInto] work, with the share of the
	// scene's picture that they have made since the last call. An error from it ends them.
	Watch func(share float64) error

	device     device
	techniques repertoire
	developer  *program
	copier     *program
	overlay    *overlay
	palette    paletteTexture
	grader     grader

	// latest holds the last drawing. previous is the canvas of the size before, so
	// that going between a draft and the full quality does not reallocate.
	latest, previous canvas
	// output holds a tile that is being read back.
	output target
	// last is what latest holds.
	last *drawing

	counted   weak.Pointer[space.Frame]
	faceCount int
}

// A device is what every technique may need of the context.
type device struct {
	software bool
	// maxSide is the longest side of a target.
	maxSide int
	// maxVolumeSide is the longest side of a 3D texture.
	maxVolumeSide int64
	// maxWork is how much may be handed to the driver at once. See watchdog.go.
	maxWork float64
	// noVertices is the vertex array for shaders that make their own corners.
	noVertices uint32
	variants   map[variant]*program
	// refusal is why the first scene that was not drawn since Err was last called was not.
	refusal error
}

// A drawing is a picture that is being made, a step at a time.
type drawing struct {
	pass *pass
	// technique is nil if none fits in memory.
	technique technique
	step      int
	// made is the outcome of the last step.
	made progress
}

var softwareNames = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|software|basic render`)

// New loads OpenGL through lookup, and compiles the shaders.
func New(lookup func(name string) unsafe.Pointer) (*Renderer, error) {
	if err := binding.Load(lookup); err != nil {
		return nil, fmt.Errorf("OpenGL 3.3 is needed, and the driver lacks %w", err)
	}
	r := &Renderer{device: device{
		software:      softwareNames.MatchString(gl.GoStr(gl.GetString(gl.RENDERER))),
		maxSide:       min(driverLimit(gl.MAX_RENDERBUFFER_SIZE), driverLimit(gl.MAX_TEXTURE_SIZE)),
		maxVolumeSide: int64(driverLimit(gl.MAX_3D_TEXTURE_SIZE)),
		maxWork:       maxWork,
		variants:      map[variant]*program{},
	}}
	gl.GenVertexArrays(1, &r.device.noVertices)
	var errs [4]error
	r.techniques, errs[0] = newRepertoire()
	r.developer, errs[1] = newProgram("screen.vert", "develop.frag")
	r.copier, errs[2] = newProgram("copy.vert", "copy.frag")
	r.overlay, errs[3] = newOverlay()
	return r, cmp.Or(errs[:]...)
}

// Software reports whether the processor does the drawing, with no GPU.
func (r *Renderer) Software() bool { return r.device.software }

// Draw draws a scene, for [Renderer.Show], with quality samples for each pixel along each side: 2 is smooth, and
// below 1 is a draft. It returns once the driver has finished, so the time that it takes is the cost of the
// picture on any hardware. [Renderer.Err] says whether it failed.
func (r *Renderer) Draw(scene *view.Scene, quality float64) {
	for quality*float64(max(scene.Width, scene.Height)) > float64(r.device.maxSide) {
		quality /= 2
	}
	p := r.newPass(scene, image.Rect(0, 0, scene.Width, scene.Height), quality)
	if r.latest.size() != p.samples() {
		r.latest, r.previous = r.previous, r.latest
	}
	r.begin(p)
	gl.Finish()
}

// CanRefine reports whether the last drawing is of a kind that is made in steps, and has some to come.
func (r *Renderer) CanRefine() bool { return r.last != nil && r.last.made.unfinished }

// Refined returns how much of the last drawing's work is done, from 0 to 1.
func (r *Renderer) Refined() float64 {
	if r.CanRefine() {
		return r.last.made.share
	}
	return 1
}

// Refine improves the last drawing by one step, if it can. It returns as [Renderer.Draw] does.
func (r *Renderer) Refine() {
	if r.CanRefine() {
		r.advance()
		gl.Finish()
	}
}

// Annotate gives the last drawing the marks, the caption and the marker of a scene. Its cells stay as they are,
// and a photo goes on from where it was.
func (r *Renderer) Annotate(scene *view.Scene) {
	if r.last == nil {
		return
	}
	p := r.last.pass
	p.Marks = scene.Marks
	p.Caption = scene.Caption
	p.Marker = scene.Marker
	r.compose(p, r.last.made.lit)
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
	setFilter(gl.TEXTURE_2D, gl.LINEAR)
	colorBytes.define(picture.Rect.Size(), gl.Ptr(&picture.Pix[0]))
	return texture
}

// Clear fills the window with a color.
func (r *Renderer) Clear(color view.Color) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	clearTo(newInk(color, 1))
}

// facesIn returns about how many exposed faces a frame has.
func (r *Renderer) facesIn(frame *space.Frame) int {
	if r.counted.Value() != frame {
		r.counted = weak.Make(frame)
		r.faceCount = mesh.EstimateFaces(frame)
	}
	return r.faceCount
}

// begin makes the first step of a picture on the latest canvas.
func (r *Renderer) begin(p *pass) {
	limit := cmp.Or(r.MaxMemory, space.NoLimit)
	chosen, err := r.techniques.choose(p, limit)
	if err != nil && p.Before != nil { // cells that change at once are better than none
		p.Before = nil
		chosen, err = r.techniques.choose(p, limit)
	}
	r.device.refusal = cmp.Or(r.device.refusal, err)
	if chosen != nil {
		r.device.resetState()
		chosen.prepare(p)
	}
	r.latest.resize(p.samples())
	r.latest.clearLight()
	p.light = &r.latest.light
	r.last = &drawing{pass: p, technique: chosen}
	r.advance()
}

// advance makes the last drawing's next step, and a whole picture of its light so far if that will be seen.
func (r *Renderer) advance() {
	d := r.last
	if d.technique != nil {
		r.device.resetState()
		r.latest.light.bind()
		d.made = d.technique.draw(d.pass, d.step)
		d.step++
	}
	isNews := !d.made.unchanged && !d.pass.isStill
	if isNews || !d.made.unfinished {
		r.compose(d.pass, d.made.lit)
	}
}

// resetState sets up what a technique may take for granted.
func (d *device) resetState() {
	gl.Disable(gl.BLEND)
	gl.Enable(gl.DEPTH_TEST)
	gl.BindVertexArray(d.noVertices)
}

// compose makes the picture on the latest canvas, from the back to the front.
func (r *Renderer) compose(p *pass, lit region) {
	r.latest.picture.bind()
	if p.Transparent {
		clearTo(ink{})
	} else {
		clearTo(newInk(p.Background, 1))
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.Disable(gl.DEPTH_TEST)
	r.overlay.begin(p)
	if p.IsFlat() {
		r.overlay.grid()
		r.overlay.flush()
	}
	r.develop(p, lit)
	if !p.IsPhoto() {
		r.overlay.outline()
		r.overlay.markGrids()
		r.overlay.flushAmongCells()
	}
	r.overlay.annotations()
	r.overlay.flush()
}

// develop is the last pass over the light, which turns it into colors that a screen can show.
func (r *Renderer) develop(p *pass, lit region) {
	if isGraded(&p.Scene) {
		r.grader.grade(p, &r.latest)
		return
	}
	r.developer.use()
	r.developer.setTexture("light", 0, gl.TEXTURE_2D, r.latest.light.id)
	p.cover(r.developer, lit, 1)
}

// copyLatest stretches the last drawing over an area of the bound framebuffer. The area has y up.
//
// It draws a quad, because OpenGL refuses a blit into a multisampled framebuffer, and a driver's
// settings can force multisampling on any window.
func (r *Renderer) copyLatest(area image.Rectangle, flipped bool) {
	r.copier.use()
	r.copier.setBool("flipped", flipped)
	r.copier.setTexture("drawing", 0, gl.TEXTURE_2D, r.latest.picture.id)
	if area.Size() == r.latest.size() {
		setFilter(gl.TEXTURE_2D, gl.NEAREST)
	} else {
		setFilter(gl.TEXTURE_2D, gl.LINEAR)
	}
	gl.Viewport(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
	gl.Disable(gl.BLEND)
	gl.Disable(gl.DEPTH_TEST)
	gl.BindVertexArray(r.device.noVertices)
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}
