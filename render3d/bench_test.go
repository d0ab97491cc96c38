//go:build cgo

package render3d

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
)

// The baseline is what most 3D Life viewers do: one instanced, lit cube of 14 strip vertices for each live cell.
const (
	cubeVertex = `#version 330 core
layout(location = 0) in vec3 cell;
uniform mat4 matrix;
out vec3 corner;
void main() {
    corner = vec3(0x287a >> gl_VertexID & 1, 0x02af >> gl_VertexID & 1, 0x31e3 >> gl_VertexID & 1);
    gl_Position = matrix * vec4(cell + corner, 1);
}`
	cubeFragment = `#version 330 core
in vec3 corner;
out vec4 color;
void main() { color = vec4(vec3(0.3 + 0.2 * (corner.x + corner.y + corner.z)), 1); }`
)

func drawCubes(r *Renderer, shader *program, scene *view.Scene) {
	var cells [][3]float32
	origin := scene.Relative(scene.Bounds.Min)
	for _, chunk := range scene.Frame.Chunks {
		for p := range chunk.Cells.All() {
			p = p.Sub(scene.Bounds.Min)
			x, y, z := origin[0]+float64(p[0]), origin[1]+float64(p[1]), origin[2]+float64(p[2])
			cells = append(cells, [3]float32{float32(x), float32(y), float32(z)})
		}
	}
	var vertices, buffer uint32
	gl.GenVertexArrays(1, &vertices)
	gl.GenBuffers(1, &buffer)
	defer gl.DeleteBuffers(1, &buffer)
	gl.BindVertexArray(vertices)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, 12*len(cells), gl.Ptr(&cells[0][0]), gl.STREAM_DRAW)
	gl.EnableVertexAttribArray(0)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, 0, 0)
	gl.VertexAttribDivisor(0, 1)
	r.latest.resize(image.Pt(scene.Width, scene.Height))
	r.latest.picture.bind()
	gl.Disable(gl.BLEND)
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)
	defer gl.Disable(gl.CULL_FACE)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	shader.use()
	shader.setMatrix("matrix", scene.Matrix(2*scene.Span))
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 14, int32(len(cells)))
}

// fastest returns the least time of some frames, in seconds.
func fastest(frames int, prepare, draw func()) float64 {
	least := math.Inf(1)
	for range frames {
		prepare()
		began := time.Now()
		draw()
		gl.Finish()
		least = min(least, time.Since(began).Seconds())
	}
	return least
}

// BenchmarkFrame steps a world, and times the whole frame after each step: extraction, upload and drawing.
func BenchmarkFrame(b *testing.B) {
	boiling := must(configs.Load("", configs.Overrides{Rule: "B4/S4", Size: "256x256x256", Soup: new(0.25)}))
	for name, w := range map[string]*world.World{
		"settled-clouds": cloudsAt("128x128x128", 300),
		"boiling-256":    must(boiling.NewWorld(world.Options{})),
	} {
		b.Run(name, func(b *testing.B) {
			r, cubes := openRenderer(b), must(linkProgram(cubeVertex, cubeFragment))
			scene := sceneOf(w, func(s *view.Scene) { s.Width, s.Height, s.Outline = 1280, 720, true })
			framer := new(world.Framer)
			step := func() { must(0, w.Step(b.Context(), 1)) }
			frame := func() { scene.Frame = framer.Frame(w, scene.Frame.Window) }
			for b.Loop() {
				times := map[view.Renderer]float64{}
				for _, scene.Renderer = range []view.Renderer{view.Faces, view.Rays, view.AutoRenderer} {
					times[scene.Renderer] = fastest(5, step, func() { frame(); r.Draw(scene, 1) })
					b.ReportMetric(1000*times[scene.Renderer], "ms-"+string(scene.Renderer))
				}
				baseline := fastest(2, step, func() { frame(); drawCubes(r, cubes, scene) })
				b.ReportMetric(baseline/times[view.AutoRenderer], "x-cubes")
			}
		})
	}
}

// BenchmarkOrbit turns round the default preset as it runs through
// its whole cycle, and reports the mean and the worst frame rate.
func BenchmarkOrbit(b *testing.B) {
	r, config := openRenderer(b), must(configs.Load("", configs.Overrides{}))
	for b.Loop() {
		w := must(config.NewWorld(world.Options{}))
		scene := sceneOf(w, func(s *view.Scene) { s.View, s.Width, s.Height = config.View, 1280, 720 })
		const frames = 200
		total, worst, halved := 0.0, 0.0, 0.0
		for range frames {
			must(0, w.Step(b.Context(), 1))
			scene.Orbit(2, 0)
			reframe := func() { scene.Frame = new(world.Framer).Frame(w, scene.Frame.Window) }
			took := fastest(2, reframe, func() { r.Draw(scene, 1) })
			total += took
			worst = max(worst, took)
			halved += fastest(2, reframe, func() { r.Draw(scene, 0.5) })
		}
		b.ReportMetric(frames/total, "fps-mean")
		b.ReportMetric(1/worst, "fps-worst")
		b.ReportMetric(frames/halved, "fps-half-resolution") // as the window draws a moving camera that would lag
	}
}

// BenchmarkStyle times the whole frame after each step of a settled world, in each way of drawing it.
func BenchmarkStyle(b *testing.B) {
	w := cloudsAt("128x128x128", 100)
	for _, c := range []struct {
		name   string
		change func(*view.Scene)
	}{
		{"cubes", func(*view.Scene) {}},
		{"gap", func(s *view.Scene) { s.Gap = 0.2 }},
		{"balls", func(s *view.Scene) { s.Style = view.Balls }},
		{"smooth", func(s *view.Scene) { s.Style = view.Smooth }},
		{"cloud", func(s *view.Scene) { s.Style = view.Cloud }},
		{"translucent", func(s *view.Scene) { s.Opacity = []float64{0.3} }},
		{"morph", func(s *view.Scene) { s.Phase = 0.5 }},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := openRenderer(b)
			scene := sceneOf(w, func(s *view.Scene) {
				s.Width = 1280
				s.Height = 720
				c.change(s)
			})
			reframe := func() {
				if scene.Phase > 0 {
					scene.Before = scene.Frame
				}
				scene.Frame = new(world.Framer).Frame(w, scene.Frame.Window)
			}
			for b.Loop() {
				b.ReportMetric(1000*fastest(4, reframe, func() { r.Draw(scene, 1) }), "ms-new-cells")
				b.ReportMetric(1000*fastest(4, func() {}, func() { r.Draw(scene, 1) }), "ms-same-cells")
				must(0, r.Err())
			}
		})
	}
}

// BenchmarkPhoto times a whole still of the same world, with the usual samples.
func BenchmarkPhoto(b *testing.B) {
	w := cloudsAt("128x128x128", 100)
	for _, style := range []view.Style{view.Cubes, view.Smooth} {
		b.Run(string(style), func(b *testing.B) {
			r := openRenderer(b)
			scene := sceneOf(w, func(s *view.Scene) {
				s.Width = 1280
				s.Height = 720
				s.Style = style
				s.SetLook("daylight")
			})
			for b.Loop() {
				must(r.Image(scene))
			}
		})
	}
}
