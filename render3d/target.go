//go:build cgo

package render3d

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// A target is a texture that can be drawn to. The zero target has no size yet.
type target struct {
	id, framebuffer uint32
	size            image.Point
}

// resize gives the target a size, and binds it. If the size is new, what it held is lost.
// Its format must be the same each time.
func (t *target) resize(format texelFormat, size image.Point) {
	if t.id == 0 {
		t.id = newTexture(gl.TEXTURE_2D)
		gl.GenFramebuffers(1, &t.framebuffer)
	}
	resized := size != t.size
	t.size = size
	t.bind()
	if !resized {
		return
	}
	gl.BindTexture(gl.TEXTURE_2D, t.id)
	format.define(size, nil)
	if format == depths {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, t.id, 0)
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	} else {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.id, 0)
	}
}

// release gives back the target's memory.
func (t *target) release() {
	if t.id == 0 {
		return
	}
	gl.DeleteFramebuffers(1, &t.framebuffer)
	gl.DeleteTextures(1, &t.id)
	*t = target{}
}

// bind makes the target the one that is drawn to.
func (t *target) bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.Viewport(0, 0, int32(t.size.X), int32(t.size.Y))
}

// A canvas holds one drawing, in 16 bytes a sample.
//
//	technique ──> light (float) ──develop──> picture (sRGB) ──quad──> window or file
//	    │                                       ↑
//	    └───────> depth ──────hides─────────> guides
type canvas struct {
	light, picture target
	// depth is a renderbuffer that the two share.
	depth uint32
}

func (c *canvas) size() image.Point { return c.picture.size }

func (c *canvas) resize(size image.Point) {
	if size == c.size() {
		return
	}
	if c.depth == 0 {
		gl.GenRenderbuffers(1, &c.depth)
	}
	gl.BindRenderbuffer(gl.RENDERBUFFER, c.depth)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, int32(size.X), int32(size.Y))
	c.light.resize(colorHalves, size)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, c.depth)
	c.picture.resize(colorBytes, size)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, c.depth)
}

func (c *canvas) clearLight() {
	c.light.bind()
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
}

// clearTo fills the bound framebuffer, and leaves its depth.
func clearTo(color ink) {
	gl.ClearColor(color[0], color[1], color[2], color[3])
	gl.Clear(gl.COLOR_BUFFER_BIT)
}
