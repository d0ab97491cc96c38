package history

import (
	"slices"
	"time"

	"github.com/voxlife/voxlife/world"
)

// The newest moments are a short replay apart, for stepping back. Older ones serve only the slider.
const (
	recentMoments = 4
	shortReplay   = 50 * time.Millisecond
	longReplay    = 400 * time.Millisecond
)

// A moment is the world as it once was.
type moment struct {
	world.Setup
	bytes int64
	// copied says that the cells were copied from a world, and are not a recipe such as a soup.
	copied bool
	// edited says that replay alone would not lead here.
	edited bool
	// stepping is the history's at the time when the moment joined the timeline.
	stepping time.Duration
}

// A timeline is moments in order of generation. It is never empty.
type timeline []*moment

func (t timeline) newest() *moment { return t[len(t)-1] }

// indexUpTo returns the index of the last moment that is not after a generation, or else 0.
func (t timeline) indexUpTo(generation int64) int {
	i := len(t) - 1
	for i > 0 && t[i].Generation > generation {
		i--
	}
	return i
}

// at returns the moment of exactly this generation, or nil.
func (t timeline) at(generation int64) *moment {
	if m := t[t.indexUpTo(generation)]; m.Generation == generation {
		return m
	}
	return nil
}

// with adds a moment at the end. That makes one of the recent moments old, and it goes if replay past it is quick.
func (t timeline) with(m *moment) timeline {
	t = append(t, m)
	aged := len(t) - 1 - recentMoments
	if aged <= 0 || t[aged].edited {
		return t
	}
	if replay := t[aged+1].stepping - t[aged-1].stepping; replay > longReplay {
		return t
	}
	return slices.Delete(t, aged, aged+1)
}

// leastMissed returns the index of the moment whose loss leaves the smallest gap, of those that replay can make again.
func (t timeline) leastMissed() (index int, ok bool) {
	var smallest int64
	for i := 1; i < len(t)-1; i++ {
		gap := t[i+1].Generation - t[i-1].Generation
		if !t[i].edited && (index == 0 || gap < smallest) {
			index = i
			smallest = gap
		}
	}
	return index, index > 0
}
