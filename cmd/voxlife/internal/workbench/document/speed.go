package document

import (
	"fmt"
	"math"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/runner"
)

// flatOut is the speed that stands for as fast as possible.
const flatOut = 0

// The speeds of a world that can leap go on from [runner.LeapSpeed] by this factor.
const leapSpeedFactor = 8

// Speeds lists the steps of the speed control, in generations a second. The last is 0, for flat out.
func (s State) Speeds() []float64 {
	speeds := []float64{0.5, 1, 2, 4, 6, 10, 15, 20, 30, 60, 120, 250, 1000, 4000}
	if s.CanLeap {
		for speed := float64(runner.LeapSpeed); speed <= runner.TopSpeed; speed *= leapSpeedFactor {
			speeds = append(speeds, speed)
		}
	}
	return append(speeds, flatOut)
}

// SpeedIndex returns the first step of [State.Speeds] that is no slower than the present speed.
func (s State) SpeedIndex() int {
	return slices.IndexFunc(s.Speeds(), func(speed float64) bool {
		return speed == flatOut || s.View.Speed != flatOut && speed >= s.View.Speed
	})
}

// SpeedAt returns a step of [State.Speeds], or the nearer end.
func (s State) SpeedAt(index int) float64 {
	speeds := s.Speeds()
	return speeds[min(max(index, 0), len(speeds)-1)]
}

// SpeedName spells a speed.
func SpeedName(speed float64) string {
	switch {
	case speed == flatOut:
		return "flat out"
	case speed >= runner.LeapSpeed:
		return fmt.Sprintf("2^%.3g gen/s", math.Log2(speed))
	}
	return fmt.Sprintf("%g gen/s", speed)
}

// SetSpeed sets the generations a second. 0 is flat out.
type SetSpeed struct{ Speed float64 }

func (c SetSpeed) apply(d *Document) { d.state.View.Speed = c.Speed }

// UseGPU moves the world to the graphics card, or lets it pick its own engine again.
type UseGPU struct{ On bool }

func (c UseGPU) apply(d *Document) {
	d.submit(func(h *history.History) error { return history.UseGPU(h, c.On) }, d.report)
}
