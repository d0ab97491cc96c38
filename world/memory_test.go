package world_test

import (
	"math"
	"os"
	"runtime/debug"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func TestTheDefaultLimitLeavesGosOwnAlone(t *testing.T) {
	if os.Getenv("GOMEMLIMIT") != "" {
		t.Skip("GOMEMLIMIT is set")
	}
	if world.DefaultMaxMemory() < 1 || debug.SetMemoryLimit(-1) != math.MaxInt64 {
		t.Errorf("the default is %d, and Go's limit %d", world.DefaultMaxMemory(), debug.SetMemoryLimit(-1))
	}
}

func TestCompactWithinMakesOnlyATreeThatFitsOrIsNeeded(t *testing.T) {
	for _, c := range []struct {
		source, soup string
		generations  int64
		limit        int64
		wantTree     bool
	}{
		{"conway", "512x512", 0, 1 << 30, true},
		{"conway", "512x512", 0, 100 << 10, false},
		{"r-pentomino", "", 1000, 100 << 10, true}, // the engine is larger than that, with its past
		{"gosper-gun", "", 1 << 40, 1, true},
	} {
		config, err := configs.Load(c.source, configs.Overrides{Size: "infxinf", SoupSize: c.soup})
		if err != nil {
			t.Fatal(err)
		}
		w, err := config.NewWorld(world.Options{Engine: "hashlife", MaxMemory: 16 << 20})
		if err != nil {
			t.Fatal(err)
		}
		if err := w.Step(t.Context(), c.generations); err != nil {
			t.Fatal(err)
		}
		if _, isTree := w.CompactWithin(c.limit).(*space.Tree); isTree != c.wantTree {
			t.Errorf("%+v: got a tree: %v", c, isTree)
		}
	}
}
