package viewport

import (
	"time"

	"github.com/voxlife/voxlife/world/space"
)

const (
	// fastestMorph is the most generations a second at which the eye can follow a cell as it grows.
	fastestMorph = 8
	// maxMorphedCells bounds the box of a volume that morphs, since that is drawn from two large textures.
	maxMorphedCells = 1 << 24
	// lastPhase is where a morph waits for a late generation. At 1 it would end, and another technique would draw.
	lastPhase = 0.999
)

// A morph takes a viewport's cells gradually from one generation to the next. The zero morph has seen none.
type morph struct {
	// latest is the frame of generation. before is that of the one before, or nil if cells are not morphing.
	latest, before *space.Frame
	generation     int64
	phase, speed   float64
}

// observe starts a morph if a viewport has the next generation of a slow run, and ends it if the run is no longer that.
func (m *morph) observe(v *Viewport) {
	state := v.Document().State()
	scene, _ := v.Document().Scene(v.picture)
	speed := state.View.Speed
	isSlow := state.Running && speed > 0 && speed <= fastestMorph
	isSmallEnough := scene != nil && (scene.IsFlat() || scene.Bounds.Volume() <= maxMorphedCells)
	if !state.View.Morph || !isSlow || !isSmallEnough {
		*m = morph{}
		return
	}
	switch state.Generation {
	case m.generation:
	case m.generation + 1:
		m.before = m.latest
		m.phase = 0
	default:
		m.before = nil
	}
	m.latest = scene.Frame
	m.generation = state.Generation
	m.speed = speed
}

// advance reports whether the cells have changed their sizes.
func (m *morph) advance(elapsed time.Duration) (moved bool) {
	if m.before == nil || m.phase == lastPhase {
		return false
	}
	m.phase = min(m.phase+m.speed*elapsed.Seconds(), lastPhase)
	return true
}
