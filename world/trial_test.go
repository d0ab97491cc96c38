package world

import (
	"errors"
	"testing"
	"time"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// explosionOnTrial returns a growing world on tiles, with an undecided trial that holds a copy of it.
func explosionOnTrial(t *testing.T, limit int64) *World {
	seeds, _, err := rules.Parse("B2/S", 2)
	if err != nil {
		t.Fatal(err)
	}
	w, err := New(Setup{
		Topology: space.Infinite(2),
		Rule:     seeds,
		Cells:    space.Soup{Box: space.Box{Max: space.Point{63, 63}}, Density: 0.2, Seed: 1},
		Options:  Options{MaxMemory: limit},
	})
	if err != nil {
		t.Fatal(err)
	}
	w.Expect(1 << 60)
	const unbeatable = 1e12
	w.race.trial = w.newTrial(w.race.goal, unbeatable, time.Hour)
	w.race.lap = time.Hour
	if w.race.trial == nil {
		t.Fatal("no trial was started")
	}
	return w
}

func TestATrialSharesTheWorldsMemory(t *testing.T) {
	const limit = 1 << 20
	w := explosionOnTrial(t, limit)
	stepsOnTrial := 0
	var err error
	for err == nil {
		err = w.Step(t.Context(), 16)
		used := w.Memory()
		if w.race.trial != nil {
			used += w.race.trial.rival.Memory()
			stepsOnTrial++
		}
		if used > limit {
			t.Fatalf("generation %d: the world and its trial take %d bytes", w.generation, used)
		}
	}
	if !errors.Is(err, space.ErrTooLarge) || stepsOnTrial == 0 {
		t.Errorf("stopped with %v, after %d steps on trial", err, stepsOnTrial)
	}
}
