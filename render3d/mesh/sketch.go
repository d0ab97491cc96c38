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
	cellAt := func(x, y int) space.Point {
		cell, _ := scene.OnPlane(float64(x)+0.5, float64(y)+0.5)
		return cell
	}
	// A square cell is a rectangle of pixels, which is filled at once.
	columns := runsOf(scene.Width, func(x int) bool { return !scene.Hex && cellAt(x, 0) == cellAt(x-1, 0) })
	rows := runsOf(scene.Height, func(y int) bool { return !scene.Hex && cellAt(0, y) == cellAt(0, y-1) })
	for _, row := range rows {
		for _, column := range columns {
			cell := cellAt(column.first, row.first)
			shown := frame.Window.Project(cell)
			block := space.Point{shown[0] >> frame.Window.Level, shown[1] >> frame.Window.Level}
			if frame.At(block) == 0 {
				continue
			}
			var tint uint8
			if grid := tints[frame.Lattice.Key(block)]; grid != nil {
				tint = grid.At(block)
			}
			ink := image.NewUniform(shaded(paint.At(tint, centerOf(scene, cell)), 1))
			draw.Draw(picture, image.Rect(column.first, row.first, column.end, row.end), ink, image.Point{}, draw.Src)
		}
	}
}

// A pixelRun is the pixels from first up to end, across or down.
type pixelRun struct{ first, end int }

// runsOf cuts so many pixels into runs, given whether each one after the first continues the run before it.
func runsOf(pixels int, continues func(pixel int) bool) (runs []pixelRun) {
	for pixel := range pixels {
		if pixel == 0 || !continues(pixel) {
			runs = append(runs, pixelRun{first: pixel})
		}
		runs[len(runs)-1].end = pixel + 1
	}
	return runs
}

const (
	// A face gets ambientLight, and up to sunLight more. Each full cell around the one in front takes a share away.
	ambientLight     = 0.58
	sunLight         = 0.48
	occlusionPerCell = 0.05
	// A face may be seen in perspective until the cosine of its angle to the viewer is this low.
	leastFacing = -0.3
	// backdropSpans is how far behind the center a volume is still drawn.
	backdropSpans = 100
)

// sketchVolume covers each exposed face with points closer together than pixels, and keeps the nearest.
func sketchVolume(scene *view.Scene, picture *image.RGBA) {
	paint := scene.Paint()
	toViewer := scene.Rotation().Row(2)
	sun := scene.Upright().Mul3x1(mgl64.Vec3{0.15, 0.85, 0.5})
	// nearest has how far before the backdrop each pixel's point is.
	nearest := make([]float64, scene.Width*scene.Height)
	// inWorld returns the world's cell at the corner of one of the frame's.
	inWorld := func(p space.Point) space.Point {
		window := &scene.Frame.Window
		return window.Unproject(space.Point{p[0] << window.Level, p[1] << window.Level, p[2] << window.Level})
	}
	place := func(p space.Point) mgl64.Vec3 {
		position := scene.Relative(inWorld(p))
		x, y, _ := scene.Pixel(position)
		return mgl64.Vec3{x, y, position.Dot(toViewer)}
	}
	// However a face is turned, no pixel is left out if there are over √2 points to a pixel along each side.
	stepsFor := func(side mgl64.Vec3) float64 {
		const pointsPerPixel = 1.5
		return min(max(math.Ceil(pointsPerPixel*side.Vec2().Len()), 1), float64(scene.Width))
	}
	for q := range quads(scene.Frame, paint.Coloring) {
		normal := vectorOf(q.normal)
		if normal.Dot(toViewer) < leastFacing {
			continue
		}
		openness := 1 - occlusionPerCell*float64(bits.OnesCount8(q.ring))
		light := (ambientLight + sunLight*max(normal.Dot(sun), 0)) * openness
		ink := shaded(paint.At(q.tint, centerOf(scene, inWorld(q.cell))), float32(light))
		corner := place(q.corners[0])
		across, along := place(q.corners[1]).Sub(corner), place(q.corners[3]).Sub(corner)
		stepsAcross, stepsAlong := stepsFor(across), stepsFor(along)
		step := along.Mul(1 / stepsAlong)
		for u := 0.0; u <= stepsAcross; u++ {
			start := corner.Add(across.Mul(u / stepsAcross))
			x, y, depth := start[0], start[1], start[2]+backdropSpans*scene.Span
			for range int(stepsAlong) + 1 {
				pixel := image.Pt(int(x), int(y))
				i := pixel.Y*scene.Width + pixel.X
				if pixel.In(picture.Rect) && depth > nearest[i] {
					nearest[i] = depth
					picture.SetRGBA(pixel.X, pixel.Y, ink)
				}
				x += step[0]
				y += step[1]
				depth += step[2]
			}
		}
	}
}
