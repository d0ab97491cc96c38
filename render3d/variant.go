//go:build cgo

package render3d

import (
	"cmp"
	"strings"
)

// features picks a variant of a shader. Each field that is set defines its name, in capitals, for the preprocessor.
//
// A software renderer runs both sides of every branch, so what a scene does not need is left out when compiling.
type features struct {
	balls, smooth, packed, translucent, morph, icons bool
}

func (f features) definitions() string {
	var lines strings.Builder
	define := func(name string, isSet bool) {
		if isSet {
			lines.WriteString("#define " + name + "\n")
		}
	}
	define("BALLS", f.balls)
	define("SMOOTH", f.smooth)
	define("PACKED", f.packed)
	define("TRANSLUCENT", f.translucent)
	define("MORPH", f.morph)
	define("ICONS", f.icons)
	return lines.String()
}

// A variant is a fragment shader, to follow screen.vert, with some features.
type variant struct {
	name     string
	features features
}

// useVariant puts a variant in use, and compiles it the first time. If the driver refuses it,
// the program does nothing, and [Renderer.Err] says why.
func (d *device) useVariant(name string, with features) *program {
	key := variant{name, with}
	if d.variants[key] == nil {
		version, rest, _ := strings.Cut(shaderSource(name), "\n")
		shader, err := linkProgram(shaderSource("screen.vert"), version+"\n"+with.definitions()+rest)
		if err != nil {
			shader = &program{locations: map[string]int32{}, refusal: refusedShaders("screen.vert", name, err)}
		}
		d.variants[key] = shader
	}
	shader := d.variants[key]
	d.refusal = cmp.Or(d.refusal, shader.refusal)
	shader.use()
	return shader
}
