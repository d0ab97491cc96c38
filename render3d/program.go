//go:build cgo

package render3d

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/internal/binding"
	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/shaders"
	"github.com/voxlife/voxlife/world/space"
)

// A program is a linked pair of shaders. Its setters apply to it once it is in use.
type program struct {
	id        uint32
	locations map[string]int32
	// refusal is why there is no program behind it, if there is none.
	refusal error
}

// newProgram compiles two of the files in package shaders.
func newProgram(vertex, fragment string) (*program, error) {
	p, err := linkProgram(shaderSource(vertex), shaderSource(fragment))
	if err != nil {
		return nil, refusedShaders(vertex, fragment, err)
	}
	return p, nil
}

func refusedShaders(vertex, fragment string, complaint error) error {
	return fmt.Errorf("the graphics driver refused the shaders %s and %s: %w", vertex, fragment, complaint)
}

// shaderSource returns a shader's text, with the color modes written into it.
func shaderSource(name string) string {
	return strings.Replace(shaders.Source(name), "#pragma colorings", coloring.GLSL(), 1)
}

func linkProgram(vertex, fragment string) (*program, error) {
	id, err := binding.Link(
		binding.Shader{Stage: gl.VERTEX_SHADER, Source: vertex},
		binding.Shader{Stage: gl.FRAGMENT_SHADER, Source: fragment},
	)
	if err != nil {
		return nil, err
	}
	return &program{id: id, locations: map[string]int32{}}, nil
}

func (p *program) use() { gl.UseProgram(p.id) }

func (p *program) location(name string) int32 {
	location, known := p.locations[name]
	if !known {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}

func (p *program) setInt(name string, n int) { gl.Uniform1i(p.location(name), int32(n)) }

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
	at := p.location(name)
	switch len(values) {
	case 1:
		gl.Uniform1f(at, v[0])
	case 2:
		gl.Uniform2f(at, v[0], v[1])
	case 3:
		gl.Uniform3f(at, v[0], v[1], v[2])
	case 4:
		gl.Uniform4f(at, v[0], v[1], v[2], v[3])
	case 9:
		matrix := v // only this copy need be on the heap
		gl.UniformMatrix3fv(at, 1, false, &matrix[0])
	default:
		matrix := v
		gl.UniformMatrix4fv(at, 1, false, &matrix[0])
	}
}

func (p *program) setPoint(name string, point space.Point) {
	gl.Uniform3i(p.location(name), int32(point[0]), int32(point[1]), int32(point[2]))
}

func (p *program) setVector(name string, v mgl64.Vec3) { p.set(name, v[:]...) }

func (p *program) setMatrix(name string, m mgl64.Mat4) { p.set(name, m[:]...) }

func (p *program) setTexture(name string, unit int, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(kind, texture)
	gl.ActiveTexture(gl.TEXTURE0)
	p.setInt(name, unit)
}
