//go:build cgo

package render3d

import (
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
)

const (
	// A step in a window ends in time for the panels to answer. One of a still ends in time to report its progress.
	windowStep = 40 * time.Millisecond
	stillStep  = 400 * time.Millisecond
	// minStripRows is the height of the strips until a sweep has been timed.
	minStripRows = 8
)

// A sweep is one run of a shader over a whole tile.
type sweep struct {
	// begin binds the target, and returns the shader, in use and with its uniforms set.
	begin func() *program
	// work is as for [pass.cover].
	work float64
	// traces marks the slow sweeps, by which the strips are sized. shows marks one that changes the pass's light.
	traces, shows bool
}

// A schedule spreads sweeps over short steps, a strip at a time. The picture does not depend on where it cuts them.
type schedule struct {
	sweeps []sweep
	// rowsDone and spent are of the first of the sweeps.
	rowsDone float64
	spent    time.Duration
	// rowTime is what a row took in the last sweep that traced.
	rowTime time.Duration
}

func (s *schedule) isDone() bool { return len(s.sweeps) == 0 }

// shareLeft returns how much of a sweep that traces is still to be drawn.
func (s *schedule) shareLeft(p *pass) float64 {
	if s.isDone() || !s.sweeps[0].traces {
		return 0
	}
	return 1 - s.rowsDone/float64(p.tile.Dy())
}

// run draws strips for one step, asking plan for more sweeps as it needs them. It reports whether the light changed.
func (s *schedule) run(p *pass, plan func(*pass) []sweep) (shown bool) {
	step := windowStep
	if p.isStill {
		step = stillStep
	}
	for began := time.Now(); time.Since(began) < step && !shown; {
		if s.isDone() {
			s.sweeps = plan(p)
		}
		if s.isDone() {
			break
		}
		shown = s.drawStrip(p, step/2)
	}
	return shown
}

// drawStrip draws about as much as takes some time, and reports whether that ended a sweep that shows.
func (s *schedule) drawStrip(p *pass, wanted time.Duration) bool {
	rows := float64(minStripRows)
	if s.rowTime > 0 {
		rows = max(rows, float64(wanted/s.rowTime))
	}
	current, tile := s.sweeps[0], regionOf(p.tile)
	strip := tile
	strip.top += s.rowsDone
	strip.bottom = min(strip.top+rows, tile.bottom)

	began := time.Now()
	p.cover(current.begin(), strip, current.work)
	gl.Finish()
	s.spent += time.Since(began)
	s.rowsDone += rows
	if s.rowsDone < tile.height() {
		return false
	}
	if current.traces {
		s.rowTime = max(s.spent/time.Duration(p.tile.Dy()), 1)
	}
	s.sweeps = s.sweeps[1:]
	s.rowsDone = 0
	s.spent = 0
	return current.shows
}
