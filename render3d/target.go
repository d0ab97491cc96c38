//go:build cgo

package render3d

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// A target is a framebuffer whose color is a texture.
type target struct {
	framebuffer, color, depth uint32
	size                      image.Point
	colorOnly                 bool
}

// bind makes the target the one that is drawn to, at this size.
func (t *target) bind(size image.Point) {
	if t.framebuffer == 0 {
		gl.GenFramebuffers(1, &t.framebuffer)
		gl.GenRenderbuffers(1, &t.depth)
		t.color = newTexture(gl.TEXTURE_2D)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	width, height := int32(size.X), int32(size.Y)
	gl.Viewport(0, 0, width, height)
	if size == t.size {
		return
	}
	t.size = size
	gl.BindTexture(gl.TEXTURE_2D, t.color)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.color, 0)
	if !t.colorOnly {
		gl.BindRenderbuffer(gl.RENDERBUFFER, t.depth)
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, t.depth)
	}
}

// bindScene makes a target of this size the latest, and the one that is drawn to. The one before is kept, so that
// going between a draft and the full quality does not reallocate.
func (r *Renderer) bindScene(size image.Point) {
	if r.latest.size != size {
		r.latest, r.previous = r.previous, r.latest
	}
	r.latest.bind(size)
}

// copyLatest stretches the last drawing over an area of the bound framebuffer. The area has y up.
//
// It draws a quad, because OpenGL refuses a blit into a multisampled framebuffer, and a driver's
// settings can force multisampling on any window.
func (r *Renderer) copyLatest(area image.Rectangle, flipped bool) {
	filter := int32(gl.LINEAR)
	if area.Size() == r.latest.size {
		filter = gl.NEAREST
	}
	r.copier.use()
	r.copier.setBool("flipped", flipped)
	r.copier.setTexture("drawing", 0, gl.TEXTURE_2D, r.latest.color)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	gl.Viewport(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
	gl.Disable(gl.BLEND)
	gl.Disable(gl.DEPTH_TEST)
	gl.BindVertexArray(r.noVertices)
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}
