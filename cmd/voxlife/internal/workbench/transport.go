package workbench

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// StartStop starts a stopped world, and stops a running one.
func (b *Workbench) StartStop() { b.Running = !b.Running }

// Step stops, and makes one generation.
func (b *Workbench) Step() { b.stepBy(1) }

// StepBack stops, and goes back one generation.
func (b *Workbench) StepBack() { b.stepBy(-1) }

func (b *Workbench) stepBy(n int64) {
	b.Running = false
	b.ask()
	v := b.View
	b.do(func(s *session) error {
		if n > 0 {
			return s.step(context.Background(), &v, n)
		}
		return s.seek(context.Background(), &v, s.world.Generation()+n)
	}, nil)
}

// GoTo stops, and goes to a generation of the timeline.
func (b *Workbench) GoTo(generation int64) {
	b.Running = false
	b.ask()
	v := b.View
	seek := b.briefJob(func(ctx context.Context, s *session) error { return s.seek(ctx, &v, generation) })
	seek.awaited = true // an edit that follows is meant for that generation
	b.sim.submit(seek)
}

// Reset goes back to the cells that the run began with, keeping the present rule and topology.
func (b *Workbench) Reset() {
	b.do(func(s *session) error {
		now, first := s.world.Setup(), s.origin
		return s.adapt(first, func(setup *world.Setup) {
			if first.Topology.Dims() == now.Topology.Dims() {
				setup.Topology, setup.Rule = now.Topology, now.Rule
			}
		})
	}, nil)
}

// Speeds lists the steps of the speed control. They rise exponentially where HashLife may run the world, and end with 0, for flat out.
func (b *Workbench) Speeds() []float64 {
	speeds := []float64{0.5, 1, 2, 4, 6, 10, 15, 20, 30, 60, 120, 250, 1000, 4000}
	if dims := b.Status.Topology.Dims(); b.Status.Topology == space.Infinite(dims) && dims <= 3 && b.Status.Rule.Reach() <= 1 {
		for power := 14; power <= 41; power += 3 {
			speeds = append(speeds, float64(int64(1)<<power))
		}
	}
	return append(speeds, 0)
}

// SpeedIndex returns the step of [Workbench.Speeds] that the speed is at, or just below.
func (b *Workbench) SpeedIndex() int {
	return slices.IndexFunc(b.Speeds(), func(speed float64) bool { return speed == 0 || b.View.Speed > 0 && speed >= b.View.Speed })
}

// SetSpeedIndex picks one of [Workbench.Speeds].
func (b *Workbench) SetSpeedIndex(i int) {
	speeds := b.Speeds()
	b.View.Speed = speeds[min(max(i, 0), len(speeds)-1)]
}

// SpeedName says the speed.
func (b *Workbench) SpeedName() string {
	switch speed := b.View.Speed; {
	case speed == 0:
		return "flat out"
	case speed >= hashingSpeed:
		return fmt.Sprintf("2^%.3g gen/s", math.Log2(speed))
	default:
		return fmt.Sprintf("%g gen/s", speed)
	}
}

func (b *Workbench) changeSpeed(steps int) {
	b.SetSpeedIndex(b.SpeedIndex() + steps)
	b.Tell("Speed: %s", b.SpeedName())
}
