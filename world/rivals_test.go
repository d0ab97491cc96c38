package world

import (
	"testing"
	"time"

	"github.com/voxlife/voxlife/world/compute"
	"github.com/voxlife/voxlife/world/space"
)

// A claimant is the tests' device, which may claim to be hardware.
type claimant struct {
	compute.Device
	isHardware bool
}

func (c claimant) IsHardware() bool { return c.isHardware }

func boilingWith(t *testing.T, device compute.Device, boundary space.Boundary) *World {
	if Card == nil {
		t.Skip("this build has no OpenGL")
	}
	axis := space.CenteredAxis(70, boundary)
	topology := need(space.NewTopology(axis, axis))
	soup := space.Soup{Box: topology.Box(), Density: 0.3}
	setup := Setup{Topology: topology, Rule: ruleFor("B34/S34", 2), Cells: soup, Options: Options{Device: device}}
	w := need(New(setup))
	t.Cleanup(w.Close)
	return w
}

func TestAutoTriesOnlyHardwareAndOnlyOnLongSlowRuns(t *testing.T) {
	long := lapResult{rate: 10, secondsLeft: 100, budget: time.Second}
	for name, c := range map[string]struct {
		isHardware bool
		boundary   space.Boundary
		lap        lapResult
		isTried    bool
	}{
		"a long run":       {true, space.Wrap, long, true},
		"an imitation":     {false, space.Wrap, long, false},
		"mirrors":          {true, space.Mirror, long, false},
		"a short run":      {true, space.Wrap, lapResult{rate: 10, secondsLeft: 1}, false},
		"a world at speed": {true, space.Wrap, lapResult{rate: 1e6, secondsLeft: 100}, false},
	} {
		rival, _ := boilingWith(t, claimant{Card, c.isHardware}, c.boundary).nextRival(1000, c.lap)
		if isTried := rival != nil && rival.OnDevice; isTried != c.isTried {
			t.Errorf("%s: the device is tried: %v", name, isTried)
		}
	}
}

// Each trial is against a rate that any machine beats.
func TestAutoMovesToTheDeviceAndBack(t *testing.T) {
	w, want := boilingWith(t, claimant{Card, true}, space.Wrap), boilingWith(t, nil, space.Wrap)
	for _, engine := range []string{"gpu", "bits"} {
		target := w.generation + 1
		w.race.trial = w.newTrial(target, 1e-6, time.Hour)
		w.race.trial.budget = time.Hour
		w.runTrial(t.Context(), target)
		need(0, want.Step(t.Context(), 1))
		box := w.topology.Box()
		if w.Engine() != engine || !w.Read(box).Equal(want.Read(box)) {
			t.Fatalf("it is on %s with %v cells, want %s with %v",
				w.Engine(), w.Population(), engine, want.Population())
		}
	}
}
