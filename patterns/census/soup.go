package census

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Symmetry is what a soup is made to have. Ships are far commoner in symmetric soups.
type Symmetry string

// Some of the symmetries. There is one for each of [space.SymmetryNames].
const (
	NoSymmetry Symmetry = "none"
	Mirror     Symmetry = "mirror"  // across x
	Mirror2    Symmetry = "mirror2" // across x and y
	Rotate2    Symmetry = "rotate2" // a half turn in the x-y plane
	Rotate4    Symmetry = "rotate4" // a quarter turn in it
)

// Symmetries lists every [Symmetry].
func Symmetries() []Symmetry {
	var all []Symmetry
	for _, name := range symmetryNames {
		all = append(all, Symmetry(name))
	}
	return all
}

var symmetryNames = space.SymmetryNames()

// inSpace returns the symmetry as a soup has it, or none if it is not one of [Symmetries].
func (s Symmetry) inSpace() space.Symmetry {
	return space.Symmetry(max(0, slices.Index(symmetryNames, string(s))))
}

// Soups is a numbered series of soups in infinite space.
type Soups struct {
	Size     []int64  `json:"size"`
	Density  float64  `json:"density"`
	Symmetry Symmetry `json:"symmetry"`
	Seed     int64    `json:"seed"`
	// MaxGenerations is how long a soup may take to settle.
	MaxGenerations int64 `json:"max_generations"`
	// Ball, Thickness and States are as in [space.SoupStyle].
	Ball      bool  `json:"ball,omitempty"`
	Thickness int64 `json:"thickness,omitempty"`
	States    []int `json:"states,omitempty"`
}

const maxSoupCells = 1 << 18

// Check says why there are no such soups, or is nil.
func (s Soups) Check() error {
	switch {
	case len(s.Size) < 1 || len(s.Size) > space.MaxDims || slices.Min(s.Size) < 1 || s.box().Volume() > maxSoupCells:
		return fmt.Errorf("a soup to search has 1 to %d axes, and at most %d cells", space.MaxDims, maxSoupCells)
	case !slices.Contains(Symmetries(), s.Symmetry):
		return fmt.Errorf("the symmetry %q is not one of %v", s.Symmetry, Symmetries())
	case slices.ContainsFunc(s.States, func(state int) bool { return state < 1 || state > math.MaxUint8 }):
		return fmt.Errorf("a soup's states are from 1 to %d", math.MaxUint8)
	}
	return s.Symmetry.inSpace().Check(s.Size)
}

func (s Soups) box() space.Box {
	return space.Infinite(len(s.Size)).Centered(space.BoxOfSize(space.Point{}, s.Size...).Size())
}

// Soup returns the soup of that number.
func (s Soups) Soup(number int64) space.Source {
	states := make([]uint8, len(s.States))
	for i, state := range s.States {
		states[i] = uint8(state)
	}
	soup := space.Soup{Box: s.box(), Density: s.Density, Seed: s.Seed<<40 ^ s.Seed>>24 ^ number}
	soup.Ball = s.Ball
	soup.Thickness = s.Thickness
	soup.Symmetry = s.Symmetry.inSpace()
	soup.States = string(states)
	return soup
}

const (
	// stride is how many generations pass between looks at the population. The common periods divide it.
	stride = 12
	// longestRhythm is the longest period of the population that is noticed, in strides.
	longestRhythm = 30
	// A census is taken once the population has repeated for firstPatience strides, and after each failure
	// for twice as many. Most failures are of soups that are still active, so the first two are quick ones.
	firstPatience    = 3
	thoroughPatience = 4 * firstPatience
)

// An ending is what became of a soup. It has objects only if it settled.
type ending struct {
	world   *world.World
	found   []Found
	settled bool
}

// settle runs one of the soups until it is only separate objects. It gives up if that explodes or takes too long.
func (id *Identifier) settle(ctx context.Context, soups Soups, soup space.Source, maxMemory int64) (ending, error) {
	w, err := world.New(world.Setup{
		Topology: space.Infinite(id.dims),
		Rule:     id.rule,
		Cells:    soup,
		Options:  world.Options{Engine: id.engine(), Threads: 1, MaxMemory: maxMemory},
	})
	if err != nil {
		return ending{}, err
	}
	explosion := int64(4*soups.box().Volume()) + 8000
	patience := firstPatience
	populations := make([]int64, 0, 4*longestRhythm)
	for w.Generation() < soups.MaxGenerations {
		if err := w.Step(ctx, stride); err != nil {
			return ending{}, err
		}
		population := w.Population().Int64()
		if population == 0 || population > explosion {
			return ending{world: w, settled: population == 0}, nil
		}
		tooOld := max(0, len(populations)-patience-3*longestRhythm)
		populations = append(populations[tooOld:], population)
		if !repeats(populations, patience) {
			continue
		}
		found, settled, err := id.census(ctx, w, patience >= thoroughPatience)
		if settled || err != nil {
			return ending{world: w, found: found, settled: settled}, err
		}
		populations = populations[:0]
		patience *= 2
	}
	return ending{world: w}, nil
}

// repeats reports whether a series has lately had some short period, for at least patience terms.
func repeats(series []int64, patience int) bool {
	n := len(series)
	for period := 1; period <= longestRhythm; period++ {
		length := max(patience, 2*period)
		if n >= length+period && slices.Equal(series[n-length:], series[n-length-period:n-period]) {
			return true
		}
	}
	return false
}

// checkSearchable says why a rule's soups cannot be run in infinite space, or is nil.
func checkSearchable(rule rules.Rule, soups Soups) error {
	if err := soups.Check(); err != nil {
		return err
	}
	if len(soups.States) > 0 && slices.Max(soups.States) >= rule.States() {
		return fmt.Errorf("the soups have the state %d, but the rule has only the states 0 to %d",
			slices.Max(soups.States), rule.States()-1)
	}
	if err := checkRepeatable(rules.TraitsOf(rule, len(soups.Size))); err != nil {
		return err
	}
	_, err := world.StepRules(space.Infinite(len(soups.Size)), rule)
	return err
}
