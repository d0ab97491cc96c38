//go:build cgo

package render3d

import (
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func TestBoxesHoldEveryKeyOnceAndLittleElse(t *testing.T) {
	most := space.Point{4, 1, 5}
	random := rand.New(rand.NewPCG(1, 1))
	for _, share := range []float64{0, 0.02, 0.4, 1} {
		var keys []space.Point
		for key := range space.BoxOfSize(space.Point{-3, -4, 5}, 8, 10, 4).Points() {
			if random.Float64() < share {
				keys = append(keys, key)
			}
		}
		covered, boxes := map[space.Point]int{}, 0
		for box := range boxesAround(slices.Clone(keys), most) {
			boxes++
			for key := range box.Points() {
				covered[key]++
			}
			if !space.BoxOfSize(box.Min, most[:3]...).Covers(box) {
				t.Errorf("%v is too large", box)
			}
		}
		isNotHeldOnce := func(key space.Point) bool { return covered[key] != 1 }
		if slices.ContainsFunc(keys, isNotHeldOnce) || len(covered) > 2*len(keys) {
			t.Errorf("the boxes hold %d keys for %d", len(covered), len(keys))
		}
		if share == 1 && boxes != len(keys)/16 {
			t.Errorf("a full box of %d keys took %d", len(keys), boxes)
		}
	}
}

func TestBricksMarkTheOctantsThatHaveCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lattice := space.ChunkLattice(3)
	for _, cells := range []int{0, 1, 5, 300} {
		grid := space.NewGrid(lattice.Box(space.Point{}))
		want := make([]uint64, 16)
		for range cells {
			x, y, z := random.Int64N(64), random.Int64N(32), random.Int64N(32)
			grid.Set(space.Point{x, y, z}, 1)
			want[z/8*4+y/8] |= 1 << (x/8*8 + x/4%2 + y/4%2*2 + z/4%2*4)
		}
		got := make([]uint64, brickWords)
		bounds := bricksOf(got, grid.Plane(0).Words)
		isClose := bounds.Covers(grid.Bounds()) && grid.Bounds().Grow(3, octantSide-1).Covers(bounds)
		if !slices.Equal(got, want) || !isClose {
			t.Errorf("%d cells in %v have the bounds %v and the bricks %x, want %x",
				cells, grid.Bounds(), bounds, got, want)
		}
	}
}

// BenchmarkUpload times the frame of a boiling world, up to the bytes that the driver is handed, beside its step.
// Both have one core. The collector's work for the frame is part of it.
func BenchmarkUpload(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	config := must(configs.Load("", configs.Overrides{Rule: "B4/S4", Size: "512x512x512", Soup: new(0.25)}))
	for name, color := range map[string]view.Coloring{"plain": view.ByHeight, "ages": view.ByAge} {
		b.Run(name, func(b *testing.B) {
			r, v, w := openRenderer(b), newVolume(), must(config.NewWorld(world.Options{Threads: 1}))
			scene := sceneOf(w, func(s *view.Scene) { s.Color = color })
			window := scene.Window(w.Bounds())
			window.NoTrails = true
			framer, transfers := new(world.Framer), 0
			round := func() (step, frame time.Duration) {
				began := time.Now()
				must(0, w.Step(b.Context(), 1))
				step = time.Since(began)
				scene.Frame = framer.Frame(w, window)
				transfers = 0
				p := r.newPass(scene, image.Rect(0, 0, scene.Width, scene.Height), 1)
				v.update(p, func(uint32, space.Point, space.Point, []uint64) { transfers++ })
				return step, time.Since(began) - step
			}
			for range space.MaxHeat {
				round()
			}
			var steps, frames time.Duration
			const rounds = 32
			for b.Loop() {
				for range rounds {
					step, frame := round()
					steps, frames = steps+step, frames+frame
				}
			}
			b.ReportMetric(1000*steps.Seconds()/float64(rounds*b.N), "ms-step")
			b.ReportMetric(1000*frames.Seconds()/float64(rounds*b.N), "ms-frame")
			b.ReportMetric(frames.Seconds()/steps.Seconds(), "steps/frame")
			b.ReportMetric(float64(transfers), "transfers")
		})
	}
}

// A boiling world's sheets are sent as they are, which must give the picture that its chunks give one by one.
func TestSheetsAreDrawnAsChunksAre(t *testing.T) {
	config := must(configs.Load("", configs.Overrides{Rule: "B4/S4", Size: "256x256x256", Soup: new(0.25)}))
	r, w, framer := openRenderer(t), must(config.NewWorld(world.Options{})), new(world.Framer)
	scene := sceneOf(w, func(s *view.Scene) { s.Color, s.Renderer = view.ByAge, view.Rays })
	window := scene.Window(w.Bounds())
	window.NoTrails = true
	for range 12 {
		must(0, w.Step(t.Context(), 1))
		scene.Frame = framer.Frame(w, window)
	}
	transfers := 0
	pass := r.newPass(scene, image.Rect(0, 0, scene.Width, scene.Height), 1)
	v := newVolume()
	v.update(pass, func(uint32, space.Point, space.Point, []uint64) { transfers++ })
	if chunks := len(scene.Frame.Chunks); transfers > chunks/4 {
		t.Errorf("%d chunks took %d transfers", chunks, transfers)
	}
	got := must(r.Image(scene))

	apart := *scene.Frame
	apart.Chunks = map[space.Point]*space.Chunk{}
	for key, chunk := range scene.Frame.Chunks {
		box := chunk.Cells.Box()
		apart.Chunks[key] = &space.Chunk{Cells: chunk.Cells.Crop(box), Heat: chunk.Heat.Crop(box)}
	}
	scene.Frame = &apart
	if want := must(r.Image(scene)); !slices.Equal(got.Pix, want.Pix) {
		t.Error("the pictures differ")
	}
}

func TestStraysAreSentApartFromTheirSheet(t *testing.T) {
	sheet := make([]uint64, 16*chunkWords)
	rows := make([][]uint64, 16)
	for i := range rows {
		rows[i] = sheet[i*chunkWords:][:chunkWords]
	}
	rows[3], rows[9] = nil, slices.Repeat([]uint64{9}, chunkWords)
	var s staging
	if texels, strays := s.endToEnd(rows); &texels[0] != &sheet[0] || !slices.Equal(strays, []int{3, 9}) {
		t.Errorf("the strays are %v", strays)
	}
	rows[10] = nil
	if texels, strays := s.endToEnd(rows); texels[9*chunkWords] != 9 || strays != nil {
		t.Errorf("with many strays, it lists %v", strays)
	}
}
