//go:build cgo

package render3d

import (
	"image/color"
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

func TestEveryRendererHasItsTechnique(t *testing.T) {
	want := slices.Sorted(slices.Values(append(view.Renderers()[1:], "flat", "shapes", "cloud", "photo")))
	if got := slices.Sorted(maps.Keys(techniques)); !slices.Equal(got, want) {
		t.Errorf("the techniques are %v, want %v", got, want)
	}
}

// dawn is a technique that adds the same light over the whole picture at each of its steps.
type dawn struct {
	shader *program
	steps  int
}

const dawnShader = `#version 330 core
out vec4 light;
void main() { light = vec4(0.125, 0.25, 2, 1); }`

func addDawn(r *Renderer, steps int) {
	r.techniques = append(r.techniques, &dawn{must(linkProgram(shaderSource("screen.vert"), dawnShader)), steps})
}

func (d *dawn) bid(p *pass) bid {
	if p.Renderer != "dawn" {
		return bid{}
	}
	return bid{fitness: requested}
}

func (d *dawn) prepare(*pass) {}

func (d *dawn) release() {}

func (d *dawn) draw(p *pass, step int) progress {
	gl.Disable(gl.DEPTH_TEST)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.ONE, gl.ONE, gl.ONE, gl.ZERO)
	d.shader.use()
	p.cover(d.shader, regionOf(p.tile), 1)
	return progress{lit: regionOf(p.tile), unfinished: step+1 < d.steps}
}

// near reports whether two colors are within so many levels of each other.
func near(a, b color.RGBA, levels int) bool {
	within := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) <= levels }
	return within(a.R, b.R) && within(a.G, b.G) && within(a.B, b.B) && within(a.A, b.A)
}

func TestStepsAddUpInLinearLight(t *testing.T) {
	// These are sRGB's levels for light of 1/8 and 1/4, 1/4 and 1/2, and 3/8 and 3/4. The blue is far past white.
	steps := []color.RGBA{{99, 137, 255, 255}, {137, 188, 255, 255}, {165, 225, 255, 255}}
	r := openRenderer(t)
	addDawn(r, len(steps))
	scene := sceneOf(worldOf("4555", "8x8x8"), func(s *view.Scene) { s.Renderer = "dawn" })
	r.Draw(scene, 1)
	for i, want := range steps {
		got := r.Latest().RGBAAt(9, 9)
		if isLast := i == len(steps)-1; !near(got, want, 2) || r.CanRefine() == isLast {
			t.Errorf("step %d shows %v, want %v; it can be refined: %v", i, got, want, r.CanRefine())
		}
		r.Refine()
	}
	finished := r.Latest().RGBAAt(9, 9)
	r.device.maxSide = 400
	if got := must(r.Image(scene)).RGBAAt(300, 230); got != finished {
		t.Errorf("the last tile of a still has %v, and the finished picture %v", got, finished)
	}
}

func TestANewDrawingEndsTheRefiningOfTheLast(t *testing.T) {
	r := openRenderer(t)
	addDawn(r, 5)
	scene := sceneOf(worldOf("4555", "8x8x8"), func(s *view.Scene) { s.Renderer = "dawn" })
	r.Draw(scene, 1)
	scene.Renderer = view.Faces
	r.Draw(scene, 1)
	r.Refine()
	if got := r.Latest().RGBAAt(9, 9); r.CanRefine() || got != opaque(scene.Background.RGB()) {
		t.Errorf("an empty world shows %v; it can be refined: %v", got, r.CanRefine())
	}
}

// primitivesDrawn counts the triangles that some drawing makes.
func primitivesDrawn(draw func()) int {
	var query, count uint32
	gl.GenQueries(1, &query)
	gl.BeginQuery(gl.PRIMITIVES_GENERATED, query)
	draw()
	gl.EndQuery(gl.PRIMITIVES_GENERATED)
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &count)
	return int(count)
}

func TestLongWorkIsCutIntoStripsThatMakeTheSamePicture(t *testing.T) {
	const side, strips = 40, 30
	r := openRenderer(t)
	scene := sceneOf(cloudsAt("40x40x40", 0), func(s *view.Scene) {
		s.Renderer = view.Rays
		s.Zoom = 4 // it fills the picture
	})
	whole := must(r.Image(scene))
	const stepsPerSample = 2 * 3 * side
	r.device.maxWork = float64(scene.Width * scene.Height * stepsPerSample / strips)
	triangles := primitivesDrawn(func() { r.Draw(scene, 1) })
	// Each strip is two triangles, and so is the pass that develops them.
	if share := differing(whole, r.Latest()); triangles != 2*(strips+1) || share > 0.001 {
		t.Errorf("it took %d triangles, and %v of the pixels differ", triangles, share)
	}
}

func opaque(rgb [3]float32) color.RGBA {
	level := func(part float32) uint8 { return uint8(255*part + 0.5) }
	return color.RGBA{level(rgb[0]), level(rgb[1]), level(rgb[2]), 255}
}

func TestAFlatPictureHasExactlyThePalettesColors(t *testing.T) {
	r := openRenderer(t)
	scene := sceneOf(worldOf("Life", "1x1", space.Box{}), func(s *view.Scene) {
		s.Width = 8
		s.Height = 8
	})
	for level := 0; level < 256; level += 3 {
		want := view.Color(level<<16 | min(level+1, 255)<<8 | min(level+2, 255))
		scene.Palette = view.Palette{Own: []view.Color{want}}
		if got := must(r.Image(scene)).RGBAAt(4, 4); got != opaque(want.RGB()) {
			t.Errorf("%v is drawn as %v", want, got)
		}
	}
}

func TestTheShadersAndTheSketchesAgreeOnEveryColoring(t *testing.T) {
	r := openRenderer(t)
	w := worldOf("345/2/6", "40x30")
	for chunk := range (space.Soup{Box: w.Topology().Box(), Density: 0.3}).Chunks() {
		must(0, w.Write(chunk))
	}
	must(0, w.Step(t.Context(), 4))
	for _, coloring := range view.Colorings() {
		scene := sceneOf(w, func(s *view.Scene) { s.Color = coloring })
		drawn, sketched := must(r.Image(scene)), mesh.Sketch(scene)
		for cell := range w.Read(w.Bounds()).All() {
			x, y, _ := scene.Pixel(scene.Relative(cell).Add(mgl64.Vec3{0.5, 0.5}))
			a, b := drawn.RGBAAt(int(x), int(y)), sketched.RGBAAt(int(x), int(y))
			if !near(a, b, 2) || a == opaque(scene.Background.RGB()) {
				t.Fatalf("by %s, the cell %v is drawn %v and sketched %v", coloring, cell, a, b)
			}
		}
	}
}
