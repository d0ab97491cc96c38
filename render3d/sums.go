//go:build cgo

package render3d

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// sumNames are the samplers of the textures that sums.glsl describes, in the order of path.frag's outputs.
var sumNames = [...]string{"lightSums", "albedoSums", "geometrySums"}

// sums are what a photo's paths add up to, in 48 bytes a sample. The zero sums have no size.
type sums struct {
	textures    [len(sumNames)]uint32
	framebuffer uint32
	size        image.Point
}

// reset gives the sums a size, and makes them zero.
func (s *sums) reset(size image.Point) {
	if size != s.size {
		s.release()
		s.allocate(size)
	}
	s.bind()
	clearTo(ink{})
}

func (s *sums) allocate(size image.Point) {
	s.size = size
	gl.GenFramebuffers(1, &s.framebuffer)
	s.bind()
	var attachments [len(sumNames)]uint32
	for i := range s.textures {
		s.textures[i] = newTexture(gl.TEXTURE_2D)
		colorFloats.define(size, nil)
		attachments[i] = gl.COLOR_ATTACHMENT0 + uint32(i)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachments[i], gl.TEXTURE_2D, s.textures[i], 0)
	}
	gl.DrawBuffers(int32(len(attachments)), &attachments[0])
}

func (s *sums) release() {
	if s.framebuffer == 0 {
		return
	}
	gl.DeleteFramebuffers(1, &s.framebuffer)
	gl.DeleteTextures(int32(len(s.textures)), &s.textures[0])
	*s = sums{}
}

func (s *sums) bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.Viewport(0, 0, int32(s.size.X), int32(s.size.Y))
}

// setSums gives a shader the textures to read.
func (s *sums) setSums(shader *program) {
	for i, name := range sumNames {
		shader.setTexture(name, ownUnit+i, gl.TEXTURE_2D, s.textures[i])
	}
}
