package stage

import (
	"bytes"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func TestAHistoryShowsEachGenerationAsALayer(t *testing.T) {
	const depth = 40
	v := view.Default()
	v.Layout = view.SpaceTime
	v.Depth = depth
	for _, c := range []struct{ rule, size string }{{"W30", "200"}, {"345/2/4", "100x70"}} {
		var s Stage
		w := soup(c.rule, c.size, 0)
		must(0, s.Step(t.Context(), w, &v, depth-1))
		frame := must(s.Scene(w, lensOn(w, v), 0)).Frame

		replay := soup(c.rule, c.size, 0)
		for generation := range int64(depth) {
			y := generation
			if w.Topology().Dims() == 2 {
				y = depth - 1 - generation
			}
			cells := replay.Read(replay.Topology().Box())
			for p := range cells.Box().Points() {
				if got := frame.At(space.Point{p[0], y, p[1]}); got != cells.At(p) {
					t.Fatalf("%s: generation %d shows %d at %v, not %d", c.rule, generation, got, p, cells.At(p))
				}
			}
			must(0, replay.Step(t.Context(), 1))
		}
	}
}

func TestAThumbnailOfCellsIsThatOfTheirWorld(t *testing.T) {
	const generations, side = 12, 48
	for _, source := range []string{"nebula", "brians-brain"} {
		config := must(configs.LoadEmbedded(source))
		want := must(Thumbnail(t.Context(), config, generations, side))
		w := must(config.NewWorld(world.Options{}))
		must(0, w.Step(t.Context(), generations))
		stepped := config.At(w)
		stepped.Cells = must(space.Collect(w, w.Topology().Dims(), space.NoLimit))
		if got := must(Thumbnail(t.Context(), stepped, 0, side)); !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("the thumbnails of %s differ", source)
		}
		stepped.Cells = nil
		if blank := must(Thumbnail(t.Context(), stepped, 0, side)); bytes.Equal(blank.Pix, want.Pix) {
			t.Errorf("the thumbnail of %s is blank", source)
		}
	}
}
