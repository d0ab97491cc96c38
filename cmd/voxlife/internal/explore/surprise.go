// Package explore finds rules that are worth a look: at random, a step away from a known one, or in the gallery.
// It has no window, and whatever it draws at random depends on its seed alone.
package explore

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync"

	"github.com/voxlife/voxlife/configs"
)

const (
	// mostWalks ends a search that has had bad luck with its kind of rule. Most need a few.
	mostWalks = 40
	// mostSteps is the length of one walk.
	mostSteps = 12
)

var errNothingLively = errors.New("no lively rule turned up; try again")

// Surprise returns a world of 2 or 3 dimensions whose random rule and seed have passed a trial.
func Surprise(ctx context.Context, dims int, seed uint64) (*configs.Config, error) {
	for attempt := range uint64(len(kinds[dims])) {
		random := newDice(seed, attempt)
		kind := pick(random, kinds[dims])
		found, err := search(ctx, kind, dims, random)
		if err != nil {
			return nil, err
		}
		if found != nil {
			nameAndColor(found, kind.description, random)
			return found, nil
		}
	}
	return nil, errNothingLively
}

// search returns a world of a kind that is worth watching, or nil.
func search(ctx context.Context, kind kind, dims int, random dice) (*configs.Config, error) {
	series := random.Uint64()
	found, err := firstPassing(ctx, mostWalks, 1, func(ctx context.Context, i int) (*configs.Config, bool) {
		return walk(ctx, kind, dims, newDice(series, uint64(i)))
	})
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// walk starts from a random rule, and steers for the narrow border between the rules that die and those that fill
// the world. Hardly one random rule in a hundred lies there.
func walk(ctx context.Context, kind kind, dims int, random dice) (found *configs.Config, ok bool) {
	rule, soup := kind.draw(random, dims)
	for range mostSteps {
		candidate := newCandidate(rule, cubeOf(dims, worldSide[dims], kind.boundary), soup)
		switch judge(ctx, candidate, kind.aims[dims]) {
		case worthWatching:
			return candidate, true
		case tooQuiet:
			rule = busierRule(rule, random)
		case tooBusy:
			rule = quieterRule(rule, random)
		case unfit:
			return nil, false
		}
		if !kind.steered {
			break
		}
	}
	return nil, false
}

// firstPassing tries candidates on every core, and returns the first few that pass, in the order of their numbers.
// So the result does not depend on the number of cores, or on which is quickest.
func firstPassing[T any](
	ctx context.Context, candidates, wanted int, try func(ctx context.Context, i int) (T, bool),
) ([]T, error) {
	type outcome struct {
		value  T
		passed bool
	}
	trying, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()

	outcomes := make([]chan outcome, candidates)
	numbers := make(chan int, candidates)
	for i := range outcomes {
		outcomes[i] = make(chan outcome, 1)
		numbers <- i
	}
	close(numbers)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range numbers {
				var result outcome
				if trying.Err() == nil {
					result.value, result.passed = try(trying, i)
				}
				outcomes[i] <- result
			}
		})
	}
	var passed []T
	for i := 0; i < candidates && len(passed) < wanted; i++ {
		if result := <-outcomes[i]; result.passed {
			passed = append(passed, result.value)
		}
	}
	return passed, ctx.Err()
}

type dice struct{ *rand.Rand }

func newDice(seed, stream uint64) dice { return dice{rand.New(rand.NewPCG(seed, stream))} }

// between returns a whole number from low to high, both included.
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func pick[T any](d dice, choices []T) T { return choices[d.IntN(len(choices))] }
