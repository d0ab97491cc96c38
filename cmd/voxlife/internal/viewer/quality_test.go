package viewer

import (
	"testing"
	"time"
)

// A machine gives the milliseconds that a frame takes at each quality.
type machine map[quality]time.Duration

var (
	fast       = machine{coarse: 1, plain: 2, smooth: 8}
	synced     = machine{coarse: 17, plain: 17, smooth: 17} // the driver waits for the screen
	integrated = machine{coarse: 7, plain: 25, smooth: 100}
	slow       = machine{coarse: 50, plain: 200, smooth: 800}
	hopeless   = machine{coarse: 900, plain: 1000, smooth: 1400}
)

// play draws frames at the governor's ceiling, and counts them by quality.
func (m machine) play(g *governor, frames int) map[quality]int {
	counts := map[quality]int{}
	for range frames {
		counts[g.ceiling]++
		g.record(g.ceiling, m[g.ceiling]*time.Millisecond)
	}
	return counts
}

func TestQualitySettlesAtTheBestThatKeepsUp(t *testing.T) {
	for name, c := range map[string]struct {
		machine machine
		want    quality
	}{
		"fast": {fast, smooth}, "synced": {synced, smooth}, "integrated": {integrated, plain},
		"slow": {slow, coarse}, "hopeless": {hopeless, coarse},
	} {
		for _, first := range []quality{plain, smooth} {
			g := newGovernor(first)
			c.machine.play(&g, quickFramesToRise)
			if counts := c.machine.play(&g, 1000); counts[c.want] != 1000 {
				t.Errorf("%s, from %v: the frames were %v, want all at %v", name, first, counts, c.want)
			}
		}
	}
}

func TestQualityDropsQuicklyAndComesBack(t *testing.T) {
	g := newGovernor(smooth)
	slow.play(&g, 1)
	fast.play(&g, 1)
	slow.play(&g, 1)
	if g.ceiling != smooth {
		t.Fatalf("lone slow frames lowered it to %v", g.ceiling)
	}
	slow.play(&g, 3)
	if g.ceiling != coarse {
		t.Fatalf("after four slow frames it is %v", g.ceiling)
	}
	synced.play(&g, 2*quickFramesToRise)
	if g.ceiling != smooth {
		t.Fatalf("with a lighter scene it is %v", g.ceiling)
	}
}

func TestQualityDoesNotFlickerOnTheBorder(t *testing.T) {
	g := newGovernor(plain)
	border := machine{plain: 15, smooth: 60}
	border.play(&g, 4000)
	if counts := border.play(&g, 4000); counts[smooth] > 2*slowFramesToDrop || counts[coarse] > 0 {
		t.Errorf("the frames were %v", counts)
	}
}

func TestFramesAwayFromTheCeilingCount(t *testing.T) {
	g := newGovernor(smooth)
	for range slowFramesToDrop { // anti-aliasing is off in the view
		g.record(plain, time.Second)
	}
	if g.ceiling != coarse {
		t.Fatalf("after slow plain frames it is %v", g.ceiling)
	}
	for range quickFramesToRise { // the camera is still, so nothing is drawn coarsely
		g.record(plain, time.Millisecond)
	}
	if g.ceiling != plain {
		t.Fatalf("after quick plain frames it is %v", g.ceiling)
	}
}
