package stage

import (
	"slices"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func soup(rule, size string, limit int64) *world.World {
	density := 0.3
	config := must(configs.Load("", configs.Overrides{Rule: rule, Size: size, Soup: &density}))
	return must(config.NewWorld(world.Options{MaxMemory: limit}))
}

func lensOn(w *world.World, v view.View) view.Lens { return Lens(w.Topology(), w.Rule(), v, 640, 480) }

func TestChunkCostMatchesRealFrames(t *testing.T) {
	aged := view.Default()
	aged.Color = view.ByAge
	for _, w := range []*world.World{soup("345/2/4", "128x128", 0), soup("4555", "128x64x64", 0)} {
		frame := must(new(Stage).Scene(w, lensOn(w, aged), 0)).Frame
		estimate := float64(chunkCost(frame.Window, frame.States)) * float64(len(frame.Chunks)) / frameCopies
		if ratio := float64(FrameBytes(frame)) / estimate; ratio < 0.9 || ratio > 1.4 {
			t.Errorf("in %dD, a frame takes %.2f times the estimate", frame.Window.Shown, ratio)
		}
	}
}

func TestDetailDropsOnlyWhenFramesDoNotFit(t *testing.T) {
	dense, sparse := soup("4555", "256x256x256", 0), soup("4555", "infxinfxinf", 0)
	for chunk := range (space.Soup{Box: space.BoxOfSize(space.Point{900, 900, 900}, 9, 9, 9), Density: 0.5}).Chunks() {
		must(0, sparse.Write(chunk))
	}
	for _, c := range []struct {
		name    string
		w       *world.World
		room    int64
		reduced bool
	}{
		{"dense and roomy", dense, 7 << 20, false},
		{"dense and tight", dense, 5 << 20, true},
		{"sparse and tight", sparse, 1 << 20, false},
	} {
		var s Stage
		bounds := c.w.Bounds()
		shown := subject{cells: c.w, bounds: bounds, states: 2, room: c.room}
		lens := lensOn(c.w, view.Default())
		lens.Settle(bounds)
		window := s.fitDetail(shown, lens)
		if (window.Level > 0) != c.reduced || slices.Contains(s.Notes(), noteBlocks) != c.reduced {
			t.Errorf("%s: the level is %d, and the notes are %q", c.name, window.Level, s.Notes())
		}
		if bytes := FrameBytes(new(world.Framer).Frame(c.w, window)); frameCopies*bytes > c.room {
			t.Errorf("%s: a frame takes %d bytes", c.name, bytes)
		}
	}
}

func TestAHistoryKeepsToItsShareAndSaysSo(t *testing.T) {
	v := view.Default()
	v.Layout, v.Depth = view.SpaceTime, 100
	for limit, whole := range map[int64]bool{8 << 20: false, 1 << 30: true} {
		var s Stage
		w := soup("Life", "1024x1024", limit) // 128 KiB a generation
		must(0, s.Step(t.Context(), w, &v, v.Depth))
		if (len(s.past) == int(v.Depth)) != whole || slices.Contains(s.Notes(), noteShortHistory) == whole {
			t.Errorf("within %d bytes it keeps %d layers, and notes %q", limit, len(s.past), s.Notes())
		}
		if s.pastBytes() > (limit+allowance)/historyShare {
			t.Errorf("within %d bytes the layers take %d", limit, s.pastBytes())
		}
		if scene := must(s.Scene(w, lensOn(w, v), 0)); scene.Bounds.Size()[1] != int64(len(s.past)) {
			t.Errorf("within %d bytes it shows %d of %d layers", limit, scene.Bounds.Size()[1], len(s.past))
		}
	}
}
