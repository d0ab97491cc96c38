//go:build cgo

package binding

import (
	"errors"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// A Shader is the source of one stage of a program.
type Shader struct {
	Stage  uint32
	Source string
}

// maxLogBytes is how much is kept of a driver's complaint about a shader.
const maxLogBytes = 4096

// Link compiles shaders into a program. Its error is the driver's complaint.
func Link(shaders ...Shader) (program uint32, err error) {
	program = gl.CreateProgram()
	for _, shader := range shaders {
		if err := attach(program, shader); err != nil {
			gl.DeleteProgram(program)
			return 0, err
		}
	}
	gl.LinkProgram(program)
	var linked int32
	gl.GetProgramiv(program, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		defer gl.DeleteProgram(program)
		return 0, complaint(gl.GetProgramInfoLog, program)
	}
	return program, nil
}

func attach(program uint32, shader Shader) error {
	id := gl.CreateShader(shader.Stage)
	defer gl.DeleteShader(id) // it lasts for as long as it is attached
	source, free := gl.Strs(shader.Source + "\x00")
	gl.ShaderSource(id, 1, source, nil)
	free()
	gl.CompileShader(id)
	var compiled int32
	gl.GetShaderiv(id, gl.COMPILE_STATUS, &compiled)
	if compiled == gl.FALSE {
		return complaint(gl.GetShaderInfoLog, id)
	}
	gl.AttachShader(program, id)
	return nil
}

// complaint returns the log of a shader or a program as an error.
func complaint(readLog func(id uint32, room int32, length *int32, log *uint8), id uint32) error {
	log := make([]uint8, maxLogBytes)
	readLog(id, maxLogBytes, nil, &log[0])
	return errors.New(gl.GoStr(&log[0]))
}
