package viewer

import "time"

// A quality is the number of samples for each pixel, along each side. Each has four times the samples of the last.
type quality float64

const (
	coarse quality = 0.5
	plain  quality = 1
	smooth quality = 2
)

// slowestFrame is the longest that a moving picture may take to draw at a quality.
// Anti-aliasing is worth less than 25 frames a second, and full resolution less than 16.
func slowestFrame(q quality) time.Duration {
	if q == smooth {
		return 40 * time.Millisecond
	}
	return 60 * time.Millisecond
}

const (
	// slowFramesToDrop lets one frame be slow, as it is when a world is uploaded or a shader is first used.
	slowFramesToDrop = 2
	// quickFramesToRise is about half a second's worth. It doubles with each rise that does not last, up to a minute's.
	quickFramesToRise     = 30
	mostQuickFramesToRise = 30 << 7
)

// A governor picks the best quality at which moving pictures keep up, from the times that they have taken.
//
// How the time grows with the quality depends on the driver and the scene, so the governor does not predict it.
// It tries the next quality after a run of quick frames, and waits longer after each try that fails.
type governor struct {
	// ceiling is the best quality for a moving picture.
	ceiling     quality
	slow, quick int // frames in a row
	patience    int // the quick frames that the next rise needs
	// probation counts down the frames after a rise in which a drop means that it failed.
	probation int
}

func newGovernor(first quality) governor {
	return governor{ceiling: first, patience: quickFramesToRise}
}

// record takes the time of a moving picture, which may have been drawn above or below the ceiling.
func (g *governor) record(drawn quality, took time.Duration) {
	isSlow := drawn > coarse && drawn <= g.ceiling && took > slowestFrame(drawn)
	isQuick := g.ceiling < smooth && drawn >= g.ceiling && took <= slowestFrame(2*g.ceiling)/2
	g.slow = extendRun(g.slow, isSlow)
	g.quick = extendRun(g.quick, isQuick)
	g.probation = max(g.probation-1, 0)
	switch {
	case g.slow >= slowFramesToDrop:
		g.drop(drawn)
	case g.quick >= g.patience:
		g.ceiling *= 2
		g.quick = 0
		g.probation = quickFramesToRise
	}
}

func extendRun(run int, continues bool) int {
	if continues {
		return run + 1
	}
	return 0
}

func (g *governor) drop(tooSlow quality) {
	if g.probation > 0 {
		g.patience = min(2*g.patience, mostQuickFramesToRise)
	} else {
		g.patience = quickFramesToRise
	}
	g.ceiling = tooSlow / 2
	g.slow = 0
	g.probation = 0
}
