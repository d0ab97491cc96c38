//go:build cgo

package render3d

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/shaders"
)

// A program is a linked pair of shaders. Its setters apply to it once it is in use.
type program struct {
	id        uint32
	locations map[string]int32
}

func newProgram(vertex, fragment string) (*program, error) {
	p, err := linkProgram(shaders.Source(vertex), shaders.Source(fragment))
	if err != nil {
		return nil, fmt.Errorf("the graphics driver refused the shaders %s and %s: %w", vertex, fragment, err)
	}
	return p, nil
}

func linkProgram(vertex, fragment string) (*program, error) {
	p := &program{gl.CreateProgram(), map[string]int32{}}
	var ok int32
	log := make([]uint8, 4096)
	for text, kind := range map[string]uint32{vertex: gl.VERTEX_SHADER, fragment: gl.FRAGMENT_SHADER} {
		shader := gl.CreateShader(kind)
		source, free := gl.Strs(text + "\x00")
		gl.ShaderSource(shader, 1, source, nil)
		free()
		gl.CompileShader(shader)
		if gl.GetShaderiv(shader, gl.COMPILE_STATUS, &ok); ok == gl.FALSE {
			gl.GetShaderInfoLog(shader, int32(len(log)), nil, &log[0])
			return nil, errors.New(gl.GoStr(&log[0]))
		}
		gl.AttachShader(p.id, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(p.id)
	if gl.GetProgramiv(p.id, gl.LINK_STATUS, &ok); ok == gl.FALSE {
		gl.GetProgramInfoLog(p.id, int32(len(log)), nil, &log[0])
		return nil, errors.New(gl.GoStr(&log[0]))
	}
	return p, nil
}

func (p *program) use() { gl.UseProgram(p.id) }

func (p *program) at(name string) int32 {
	location, ok := p.locations[name]
	if !ok {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}

func (p *program) setInt(name string, n int) { gl.Uniform1i(p.at(name), int32(n)) }

func (p *program) setBool(name string, on bool) {
	if on {
		p.setInt(name, 1)
	} else {
		p.setInt(name, 0)
	}
}

// set gives a float, a vector or a square matrix its value.
func (p *program) set(name string, values ...float64) {
	var v [16]float32
	for i, value := range values {
		v[i] = float32(value)
	}
	switch at := p.at(name); len(values) {
	case 1:
		gl.Uniform1f(at, v[0])
	case 2:
		gl.Uniform2f(at, v[0], v[1])
	case 3:
		gl.Uniform3f(at, v[0], v[1], v[2])
	case 4:
		gl.Uniform4f(at, v[0], v[1], v[2], v[3])
	case 9:
		matrix := v
		gl.UniformMatrix3fv(at, 1, false, &matrix[0])
	default:
		matrix := v
		gl.UniformMatrix4fv(at, 1, false, &matrix[0])
	}
}

func (p *program) setVector(name string, v mgl64.Vec3) { p.set(name, v[:]...) }

func (p *program) setMatrix(name string, m mgl64.Mat4) { p.set(name, m[:]...) }

func (p *program) setTexture(name string, unit int, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(kind, texture)
	gl.ActiveTexture(gl.TEXTURE0)
	p.setInt(name, unit)
}

// newTexture returns a texture that is read texel by texel, and leaves it bound.
func newTexture(kind uint32) uint32 {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(kind, texture)
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return texture
}

func driverLimit(name uint32) int {
	var limit int32
	gl.GetIntegerv(name, &limit)
	return int(limit)
}
