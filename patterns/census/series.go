package census

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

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
	// MinSide, MaxDensity and OtherSymmetries spread the soups, if they are given. Each soup then draws each
	// of its sides from MinSide to that of Size, its density from Density to MaxDensity, and one of the symmetries.
	MinSide         int64      `json:"min_side,omitempty"`
	MaxDensity      float64    `json:"max_density,omitempty"`
	OtherSymmetries []Symmetry `json:"other_symmetries,omitempty"`
}

const maxSoupCells = 1 << 18

// Check says why there are no such soups, or is nil.
func (s Soups) Check() error {
	if err := cmp.Or(s.checkSize(), s.checkDensity()); err != nil {
		return err
	}
	if slices.ContainsFunc(s.States, func(state int) bool { return state < 1 || state > math.MaxUint8 }) {
		return fmt.Errorf("a soup's states are from 1 to %d", math.MaxUint8)
	}
	for _, symmetry := range s.symmetries() {
		if !slices.Contains(Symmetries(), symmetry) {
			return fmt.Errorf("the symmetry %q is not one of %v", symmetry, Symmetries())
		}
		if err := symmetry.inSpace().Check(s.Size); err != nil {
			return err
		}
	}
	return nil
}

func (s Soups) checkSize() error {
	switch {
	case len(s.Size) < 1 || len(s.Size) > space.MaxDims || slices.Min(s.Size) < 1 || s.box().Volume() > maxSoupCells:
		return fmt.Errorf("a soup to search has 1 to %d axes, and at most %d cells", space.MaxDims, maxSoupCells)
	case s.MinSide < 0 || s.MinSide > slices.Min(s.Size):
		return fmt.Errorf("the soups' least side is from 1 to %d, not %d", slices.Min(s.Size), s.MinSide)
	}
	return nil
}

func (s Soups) checkDensity() error {
	switch {
	case s.Density < 0 || math.IsNaN(s.Density):
		return fmt.Errorf("the soups' density is from 0 to 1, not %v", s.Density)
	case s.MaxDensity != 0 && !(s.Density <= s.MaxDensity && s.MaxDensity <= 1):
		return fmt.Errorf("the soups' greatest density is from %v to 1, not %v", s.Density, s.MaxDensity)
	}
	return nil
}

func (s Soups) symmetries() []Symmetry { return append([]Symmetry{s.Symmetry}, s.OtherSymmetries...) }

// drawn returns the series as the soup of that number has it, with one box, density and symmetry.
// Ledgers name soups by their numbers, so what it draws must never change.
func (s Soups) drawn(number int64) Soups {
	dice := rand.NewPCG(uint64(s.Seed), uint64(number))
	below := func(n int64) int64 { return int64(dice.Uint64() % uint64(n)) }
	if len(s.OtherSymmetries) > 0 {
		all := s.symmetries()
		s.Symmetry = all[below(int64(len(all)))]
	}
	if s.MaxDensity > 0 {
		const steps = 1000
		s.Density += (s.MaxDensity - s.Density) * float64(below(steps+1)) / steps
	}
	if s.MinSide > 0 {
		s.Size = slices.Clone(s.Size)
		for axis, longest := range s.Size {
			s.Size[axis] = s.MinSide + below(longest-s.MinSide+1)
		}
		fitted := s.Symmetry.inSpace().Fit(s.box().Size())
		s.Size = fitted[:len(s.Size)]
	}
	return s
}

func (s Soups) box() space.Box {
	return space.Infinite(len(s.Size)).Centered(space.BoxOfSize(space.Point{}, s.Size...).Size())
}

// Soup returns the soup of that number.
func (s Soups) Soup(number int64) space.Source {
	s = s.drawn(number)
	states := make([]uint8, len(s.States))
	for i, state := range s.States {
		states[i] = uint8(state)
	}
	seed := s.Seed<<40 ^ s.Seed>>24 ^ number // a small seed leaves the low 40 bits to the number
	soup := space.Soup{Box: s.box(), Density: s.Density, Seed: seed}
	soup.Ball = s.Ball
	soup.Thickness = s.Thickness
	soup.Symmetry = s.Symmetry.inSpace()
	soup.States = string(states)
	return soup
}
