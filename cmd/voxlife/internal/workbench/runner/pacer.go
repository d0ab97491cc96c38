package runner

import (
	"math/bits"
	"time"
)

// LeapSpeed is the speed, in generations a second, from which turns are long enough for an engine to leap.
const LeapSpeed = 1 << 14

// TopSpeed bounds even a world that runs flat out, since a leaping engine would race to the end of the coordinates.
const TopSpeed = 1 << 41

const (
	frameTime = time.Second / 60
	// slowTurn is the time past which a turn holds up the picture, and so is halved.
	slowTurn = 3 * frameTime
	// maxFlatOut bounds a turn at full speed of a world that cannot leap.
	maxFlatOut = 1 << 16
	// leastLeap is the fewest generations that a turn is allowed at a leaping speed.
	leastLeap = 4096
	// leastLeapTime is the least time that such a turn is given.
	leastLeapTime = 6 * frameTime
	// roundedFrom is the length from which a turn is a power of two. A leaping engine keeps its results
	// only while the length stays the same.
	roundedFrom = 64
	// maxArrears is the most seconds' worth of generations that a world makes up after falling behind.
	maxArrears = 0.25
)

// A pacer decides how many generations each turn makes: enough to keep the speed, and few enough to end soon.
// The zero pacer is that of a world that has yet to start.
type pacer struct {
	// owed is the generations that were due at the time counted, which is zero while the world is stopped.
	owed    float64
	counted time.Time
	// batch is the most generations that a turn may make below a leaping speed.
	batch int64
	// patience is the time that a turn is given at a leaping speed.
	patience time.Duration
}

func (p *pacer) pause() { p.counted = time.Time{} }

// speedFor returns the speed to keep. Flat out, a world that is quick and can leap does so at [TopSpeed].
func (p *pacer) speedFor(wanted float64, canLeap bool) float64 {
	if wanted == 0 && canLeap && p.batch >= leastLeap {
		return TopSpeed
	}
	return wanted
}

// due returns how many generations to make now, or else how long to rest. A speed of 0 is flat out.
func (p *pacer) due(speed float64, now time.Time) (n int64, rest time.Duration) {
	most := max(p.batch, 1)
	if speed == 0 {
		speed = maxFlatOut / frameTime.Seconds()
	} else if speed >= LeapSpeed {
		most = max(leastLeap, 2*int64(speed*frameTime.Seconds()))
	}
	p.accrue(speed, now)
	least := max(1, min(float64(most), speed*frameTime.Seconds()))
	if p.owed < least {
		seconds := (least - p.owed) / speed
		return 0, time.Duration(seconds*float64(time.Second)) + time.Microsecond
	}
	n = int64(min(p.owed, float64(most)))
	if n >= roundedFrom {
		n = 1 << (bits.Len64(uint64(n)) - 1)
	}
	p.owed -= float64(n)
	return n, 0
}

func (p *pacer) accrue(speed float64, now time.Time) {
	if p.counted.IsZero() {
		p.owed = 1 // so that a slow world answers Start at once
	} else {
		p.owed = min(p.owed+now.Sub(p.counted).Seconds()*speed, 1+maxArrears*speed)
	}
	p.counted = now
}

// recordTurn fits the batch to the time that a turn of n generations took.
func (p *pacer) recordTurn(n int64, took time.Duration, finished bool) {
	p.batch = max(p.batch, 1)
	switch {
	case took > slowTurn:
		p.batch /= 2
	case took < frameTime && n >= p.batch && finished:
		p.batch *= 2
	}
}

func (p *pacer) leapTime() time.Duration { return max(p.patience, leastLeapTime) }

// recordLeap doubles the patience after a leap that got nowhere, and otherwise lets it shrink slowly.
func (p *pacer) recordLeap(advanced bool) {
	if advanced {
		p.patience = p.leapTime() * 7 / 8
	} else {
		p.patience = p.leapTime() * 2
	}
}
