package census

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Symmetry is what a soup is made to have. Ships are far commoner in symmetric soups.
type Symmetry string

// The symmetries.
const (
	NoSymmetry Symmetry = "none"
	Mirror     Symmetry = "mirror"  // across x
	Mirror2    Symmetry = "mirror2" // across x and y
	Rotate2    Symmetry = "rotate2" // a half turn in the x-y plane
	Rotate4    Symmetry = "rotate4" // a quarter turn in it
)

// Symmetries lists every [Symmetry].
func Symmetries() []Symmetry { return []Symmetry{NoSymmetry, Mirror, Mirror2, Rotate2, Rotate4} }

// Soups is a numbered series of soups in infinite space.
type Soups struct {
	Size     []int64  `json:"size"`
	Density  float64  `json:"density"`
	Symmetry Symmetry `json:"symmetry"`
	Seed     int64    `json:"seed"`
	// MaxGenerations is how long a soup may take to settle.
	MaxGenerations int64 `json:"max_generations"`
}

const maxSoupCells = 1 << 18

// Check says why there are no such soups, or is nil.
func (s Soups) Check() error {
	switch {
	case len(s.Size) < 1 || len(s.Size) > space.MaxDims || slices.Min(s.Size) < 1 || s.box().Volume() > maxSoupCells:
		return fmt.Errorf("a soup to search has 1 to %d axes, and at most %d cells", space.MaxDims, maxSoupCells)
	case !slices.Contains(Symmetries(), s.Symmetry):
		return fmt.Errorf("the symmetry %q is not one of %v", s.Symmetry, Symmetries())
	case len(s.Size) == 1 && s.Symmetry != NoSymmetry && s.Symmetry != Mirror:
		return fmt.Errorf("the symmetry %s needs two axes", s.Symmetry)
	case s.Symmetry == Rotate4 && s.Size[0] != s.Size[1]:
		return errors.New("the symmetry rotate4 needs a soup as high as it is wide")
	}
	return nil
}

func (s Soups) box() space.Box {
	return space.Infinite(len(s.Size)).Centered(space.BoxOfSize(space.Point{}, s.Size...).Size())
}

// Soup returns the soup of that number.
func (s Soups) Soup(number int64) space.Source {
	box := s.box()
	plain := space.Soup{Box: box, Density: s.Density, Seed: s.Seed<<40 ^ s.Seed>>24 ^ number}
	if s.Symmetry == NoSymmetry {
		return plain
	}
	cells := space.NewCells(len(s.Size))
	for chunk := range plain.Chunks() {
		for at := range chunk.All() {
			all, n := s.Symmetry.orbit(box, at[0], at[1])
			orbit := all[:n]
			isLess := func(image [2]int64) bool { return slices.Compare(image[:], orbit[0][:]) < 0 }
			if slices.ContainsFunc(orbit, isLess) {
				continue // the least cell of each orbit decides it
			}
			for _, image := range orbit {
				at[0], at[1] = image[0], image[1]
				cells.Set(at, 1)
			}
		}
	}
	return cells
}

// orbit returns the n images of (x, y) in a box, itself first.
func (s Symmetry) orbit(box space.Box, x, y int64) (images [4][2]int64, n int) {
	mirrorX := box.Min[0] + box.Max[0] - x
	mirrorY := box.Min[1] + box.Max[1] - y
	switch s {
	case Mirror:
		return [4][2]int64{{x, y}, {mirrorX, y}}, 2
	case Rotate2:
		return [4][2]int64{{x, y}, {mirrorX, mirrorY}}, 2
	case Rotate4:
		return [4][2]int64{{x, y}, {mirrorY, x}, {y, mirrorX}, {mirrorX, mirrorY}}, 4
	}
	return [4][2]int64{{x, y}, {mirrorX, y}, {x, mirrorY}, {mirrorX, mirrorY}}, 4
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
		Options:  world.Options{Threads: 1, MaxMemory: maxMemory},
	})
	if err != nil {
		return ending{}, err
	}
	explosion := int64(4*soups.box().Volume()) + 8000
	patience := firstPatience
	var populations []int64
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
	if err := checkRepeatable(rules.TraitsOf(rule, len(soups.Size))); err != nil {
		return err
	}
	_, err := world.StepRules(space.Infinite(len(soups.Size)), rule)
	return err
}
