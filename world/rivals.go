package world

import (
	"time"

	"github.com/voxlife/voxlife/world/internal/engine"
)

const (
	// HashLife starts slowly, so with far to go its trial gets a fiftieth of the time that is left, up to longTrial.
	longTrial      = 200 * time.Millisecond
	longTrialShare = 50
	// copiedPerSecond is a low guess at the bytes of cells that pass from one engine to another in a second.
	copiedPerSecond = 100e6

	// deviceStartSeconds is about what it takes to open a graphics card, and to compile and check a rule there.
	deviceStartSeconds = 1
	// quickestForDevice is the generations a second from which waiting for a card would cost what it saves.
	quickestForDevice = 10_000
	// While the device steps, the processor's trials get one part in processorShare of their usual time.
	// They win only once a world has settled.
	processorShare = 8
)

// A lapResult is what the engine in use has shown in a lap.
type lapResult struct {
	// rate is its generations a second, and secondsLeft how long it would take over the rest of the run.
	rate, secondsLeft float64
	// budget is the time that a trial usually gets.
	budget time.Duration
}

// nextRival returns the engine that is worth a trial after a lap, and for how long. It may return none.
func (w *World) nextRival(target int64, lap lapResult) (*engine.Kind, time.Duration) {
	if w.worthTryingDevice(lap) {
		return w.race.device, longTrial
	}
	rival, budget := w.rivalOnProcessor(target, lap)
	nearlyDone := lap.secondsLeft < 3*budget.Seconds()
	if rival == nil || nearlyDone || w.copySeconds() > budget.Seconds() {
		return nil, 0
	}
	return rival, budget
}

func (w *World) rivalOnProcessor(target int64, lap lapResult) (*engine.Kind, time.Duration) {
	switch {
	case w.kind.Leaps && lap.rate < w.race.tileRate:
		return plainKind(w.spec), lap.budget
	case w.kind.Leaps:
		return nil, 0
	case w.kind.OnDevice && w.worthLeaping(target) && w.race.laps%2 == 0:
		return w.leaper, lap.budget / processorShare
	case w.kind.OnDevice:
		return plainKind(w.spec), lap.budget / processorShare
	case !w.worthLeaping(target):
		return nil, 0
	}
	warmUp := min(lap.secondsLeft/longTrialShare, longTrial.Seconds())
	return w.leaper, max(lap.budget, time.Duration(warmUp*float64(time.Second)))
}

// worthTryingDevice asks the costly questions last, and after a no it asks them never again.
func (w *World) worthTryingDevice(lap lapResult) bool {
	r := &w.race
	if r.device == nil || !isPlain(w.kind) || lap.rate >= r.deviceRate {
		return false
	}
	// A run of unknown length, such as the window's, is taken to go on for as long again as it has lasted.
	isLong := max(lap.secondsLeft, r.lap.Seconds()) > 2*(deviceStartSeconds+w.copySeconds())
	if !isLong {
		return false
	}
	if !w.spec.Device.IsHardware() || !r.device.Runs(w.spec) {
		r.device = nil
	}
	return r.device != nil
}

// copySeconds estimates how long it would take to hand the cells to another engine.
func (w *World) copySeconds() float64 {
	if holder, ok := w.engine.(engine.TreeHolder); ok {
		return holder.Tree().ExpandedBytes() / copiedPerSecond
	}
	return float64(w.Memory()) / 2 / copiedPerSecond
}

// noteRate remembers the generations a second that an engine has made.
func (r *race) noteRate(kind *engine.Kind, rate float64) {
	switch {
	case kind.OnDevice:
		r.deviceRate = min(rate, quickestForDevice)
	case !kind.Leaps:
		r.tileRate = rate
	}
}
