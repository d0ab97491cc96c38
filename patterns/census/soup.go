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
	for _, c := range shapeOf(plain) {
		x, y := c.At[0], c.At[1]
		mirrorX, mirrorY := box.Min[0]+box.Max[0]-x, box.Min[1]+box.Max[1]-y
		images := [][2]int64{{x, y}, {mirrorX, y}, {x, mirrorY}, {mirrorX, mirrorY}}
		switch s.Symmetry {
		case Mirror:
			images = images[:2]
		case Rotate2:
			images = [][2]int64{{x, y}, {mirrorX, mirrorY}}
		case Rotate4:
			images[1], images[2] = [2]int64{mirrorY, x}, [2]int64{y, mirrorX}
		}
		if slices.ContainsFunc(images, func(image [2]int64) bool { return slices.Compare(image[:], images[0][:]) < 0 }) {
			continue // the least cell of each orbit decides it
		}
		for _, image := range images {
			c.At[0], c.At[1] = image[0], image[1]
			cells.Set(c.At, 1)
		}
	}
	return cells
}

// stride is how many generations pass between looks at the population. The common periods divide it.
const stride = 12

// settle runs a soup until it is only separate objects. It gives up on one that explodes or takes too long.
func (id *Identifier) settle(ctx context.Context, soups Soups, number int64) (w *world.World, found []Found, settled bool, err error) {
	w, err = world.New(world.Setup{Topology: space.Infinite(id.dims), Rule: id.rule, Cells: soups.Soup(number), Options: world.Options{Threads: 1}})
	if err != nil {
		return nil, nil, false, err
	}
	explosion, patience := int64(4*soups.box().Volume())+8000, 3
	var populations []int64
	for w.Generation() < soups.MaxGenerations {
		if err := w.Step(ctx, stride); err != nil {
			return nil, nil, false, err
		}
		population := w.Population().Int64()
		if population == 0 || population > explosion {
			return w, nil, population == 0, nil
		}
		if populations = append(populations, population); !repeats(populations, patience) {
			continue
		}
		if found, settled, err = id.Census(ctx, w); settled || err != nil {
			return w, found, settled, err
		}
		populations, patience = populations[:0], 2*patience
	}
	return w, nil, false, nil
}

// repeats reports whether a series has lately had some short period, for at least patience terms.
func repeats(series []int64, patience int) bool {
	for period, n := 1, len(series); period <= 30; period++ {
		if length := max(patience, 2*period); n >= length+period && slices.Equal(series[n-length:], series[n-length-period:n-period]) {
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
	_, err := world.StepRules(space.Infinite(len(soups.Size)), rule)
	return err
}
