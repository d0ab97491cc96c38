package configs

// This file has what a continuous rule changes in a config's defaults.

import (
	"math"

	"github.com/voxlife/voxlife/rules"
)

// creatureZoom leaves room around a flat one to see it move, and to draw another. A volume has that already.
const creatureZoom = 0.65

// followCreature has the camera keep to a continuous pattern that would swim out of sight.
func (l *loader) followCreature() {
	isLonePattern := l.doc == nil && l.seed != nil
	l.View.Follow = isLonePattern && l.View.Continuous && !l.Topology.Bounded()
	if l.View.Follow && l.Topology.Dims() < 3 {
		l.View.Zoom = creatureZoom
	}
}

// offerFertileSoup gives a Lenia world that starts from something else the soup that is likeliest to live.
// Under the rules of the presets most of these do, where nearly all that are three radii across die.
func (l *loader) offerFertileSoup() error {
	const densityPerMu = 2.2
	lenia, isLenia := rules.As[*rules.Lenia](l.Rule)
	if !isLenia || l.seed == nil && !l.isComposed() {
		return nil
	}
	radiiAcross := 4
	if l.Topology.Dims() > 3 { // where so many cells would take seconds a generation
		radiiAcross = 2
	}
	numbers := lenia.Numbers()
	soup := Soup{Density: min(math.Round(100*densityPerMu*numbers.Mu)/100, 1), Seed: l.Soup.Seed}
	soup.Ball = true
	for axis := range l.Topology.Dims() {
		soup.Size[axis] = int64(radiiAcross * numbers.Radius)
	}
	l.Soup = soup.Suited(lenia)
	return nil
}

// needsFilling reports whether a pattern of live and dead cells is to run under a continuous rule.
func (l *loader) needsFilling(o *origin) bool {
	if !rules.IsContinuous(l.Rule) || o.pattern.Rule == "" {
		return false
	}
	own, err := l.flags.RuleOf(o.pattern)
	return err == nil && own.States() == 2
}
