package mesh

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// Sketch draws a small picture of a scene on the processor alone, with no shadows or guides.
func Sketch(scene *view.Scene) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, scene.Width, scene.Height))
	draw.Draw(picture, picture.Rect, image.NewUniform(shaded(scene.Background.RGB(), 1)), image.Point{}, draw.Src)
	if scene.IsFlat() {
		sketchFlat(scene, picture)
	} else {
		sketchVolume(scene, picture)
	}
	return picture
}

func shaded(rgb [3]float32, light float32) color.RGBA {
	return color.RGBA{uint8(255 * rgb[0] * light), uint8(255 * rgb[1] * light), uint8(255 * rgb[2] * light), 255}
}

func sketchFlat(scene *view.Scene, picture *image.RGBA) {
	frame := scene.Frame
	paint := scene.Paint()
	tints := map[space.Point]*space.Grid{}
	for key := range frame.Chunks {
		around := Around(frame, key)
		tints[key] = around.Tints(paint.Coloring)
	}
	for y := range scene.Height {
		for x := range scene.Width {
			cell, _ := scene.OnPlane(float64(x)+0.5, float64(y)+0.5)
			shown := frame.Window.Project(cell)
			block := space.Point{shown[0] >> frame.Window.Level, shown[1] >> frame.Window.Level}
			if frame.At(block) == 0 {
				continue
			}
			var tint uint8
			if grid := tints[frame.Lattice.Key(block)]; grid != nil {
				tint = grid.At(block)
			}
			center := scene.Relative(cell).Add(mgl64.Vec3{0.5, 0.5, 0.5})
			picture.SetRGBA(x, y, shaded(paint.At(tint, center), 1))
		}
	}
}

// sketchVolume covers each exposed face with points closer together than pixels, and keeps the nearest.
func sketchVolume(scene *view.Scene, picture *image.RGBA) {
	paint, toViewer, level := scene.Paint(), scene.Rotation().Row(2), scene.Frame.Window.Level
	sun := scene.Upright().Mul3x1(mgl64.Vec3{0.15, 0.85, 0.5})
	nearest := make([]float64, len(picture.Pix)/4)
	place := func(p space.Point) mgl64.Vec3 {
		position := scene.Relative(scene.Frame.Window.Unproject(space.Point{p[0] << level, p[1] << level, p[2] << level}))
		x, y, _ := scene.Pixel(position)
		return mgl64.Vec3{x, y, position.Dot(toViewer)}
	}
	for q := range quads(scene.Frame, paint.Coloring) {
		normal := upright(mgl64.Ident3(), q.normal)
		if normal.Dot(toViewer) < -0.3 {
			continue
		}
		light := (0.58 + 0.48*max(normal.Dot(sun), 0)) * (1 - 0.05*float64(bits.OnesCount8(q.ring)))
		ink := shaded(paint.At(q.tint, scene.Relative(scene.Frame.Window.Unproject(q.cell))), float32(light))
		corner := place(q.corners[0])
		across, along := place(q.corners[1]).Sub(corner), place(q.corners[3]).Sub(corner)
		steps := min(math.Ceil(2*max(across.Vec2().Len(), along.Vec2().Len())), float64(scene.Width))
		for u := 0.0; u <= steps; u++ {
			for v := 0.0; v <= steps; v++ {
				p := corner.Add(across.Mul(u / steps)).Add(along.Mul(v / steps))
				pixel, depth := image.Pt(int(p[0]), int(p[1])), p[2]+100*scene.Span
				if i := pixel.Y*scene.Width + pixel.X; pixel.In(picture.Rect) && depth > nearest[i] {
					nearest[i] = depth
					picture.SetRGBA(pixel.X, pixel.Y, ink)
				}
			}
		}
	}
}
