package stage

import (
	"math"
	"time"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// followLag is the time in which a camera that follows closes all but 1/e of the gap to its goal.
	followLag = 250 * time.Millisecond
	// followSlack is the most that it falls behind, as a share of its span, however fast the pattern is.
	followSlack = 0.04
)

// Morph has a scene's cells be a share of the way from what they were in an earlier frame, if that can be drawn.
// A history does not morph, since each of its generations is a new layer.
func Morph(scene *view.Scene, before *space.Frame, phase float64) {
	if before == nil || phase >= 1 || scene.AxisNames != "" {
		return
	}
	was, is := before.Window, scene.Frame.Window
	if was.Level == is.Level && was.Shown == is.Shown && was.Axes == is.Axes && before.States == scene.Frame.States {
		scene.Before = before
		scene.Phase = phase
	}
}

// FitPattern returns a lens's camera, aimed so that a pattern fills the picture, and then magnified.
func FitPattern(lens view.Lens, bounds space.Box, zoom float64) view.Camera {
	const margin = 2 // cells, which keep a seed of one from filling the picture
	lens.Fit(bounds.Grow(lens.Topology.Dims(), margin))
	lens.Span = max(lens.Span/zoom, 1)
	return lens.Camera
}

// Follow eases a lens towards the middle of a pattern for some time. It draws back as the pattern grows,
// but never closes in, so that one that pulses does not shake the picture.
func Follow(lens *view.Lens, bounds space.Box, zoom float64, elapsed time.Duration) {
	if bounds.Empty() {
		return
	}
	goal := FitPattern(*lens, bounds, zoom)
	share := 1 - math.Exp(-elapsed.Seconds()/followLag.Seconds())
	slack := followSlack * goal.Span
	// closed returns how much of a gap is made up now.
	closed := func(gap float64) float64 {
		left := (1 - share) * gap
		return gap - min(max(left, -slack), slack)
	}
	for _, axis := range lens.Shown() {
		gap := float64(goal.Center[axis]-lens.Center[axis]) + goal.Fraction[axis] - lens.Fraction[axis]
		lens.Move(axis, closed(gap))
	}
	lens.Span += closed(max(goal.Span-lens.Span, 0))
}
