package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// huntFlags are what search and survey share.
type huntFlags struct {
	*ledgerFlags
	soups, limit count
	symmetry     string
	sides        boundsFlag
	densities    densitiesFlag
}

// ignoredInHunts are the world's flags that soups in infinite space have no use for.
var ignoredInHunts = []string{"boundary", "pattern", "engine"}

func addHuntFlags(command *cobra.Command, soups count, symmetry census.Symmetry) *huntFlags {
	f, flags := &huntFlags{soups: soups}, command.Flags()
	flags.Var(&f.soups, "soups", "the `number` of soups for a rule")
	flags.Var(&f.limit, "max-generations", "give a soup `N` generations to settle (default: 30000 in 2D, else 2000)")
	flags.Var(&f.sides, "sides", "draw each side of each soup from this `range`, such as 3-8")
	flags.Var(&f.densities, "densities", "draw each soup's density from this `range`, such as 0.2-0.6")
	f.ledgerFlags = addLedgerFlags(command)
	f.addCatalogFlag()
	hideFlags(command, ignoredInHunts...)
	flags.Lookup("size").Usage = "a `size` with as many axes as the soups are to have, such as infxinfxinf"
	flags.Lookup("seed").Usage = "the `number` that picks the series of soups"
	flags.Lookup("soup").Usage = "the soups' `density` (default: 0.5 in 2D, else 0.3)"
	flags.Lookup("soup-size").Usage = "the soups' `box` (default: 16x16 in 2D, 8x8x8 in 3D)"
	flags.Lookup("symmetry").Usage += "; with a comma list of them, or all, each soup draws one"
	flags.Lookup("symmetry").DefValue = string(symmetry)
	f.overrides.Symmetry = string(symmetry)
	return f
}

const maxSoups = 1 << 40

// usualSoups returns the soups of a hunt whose flags say nothing of them.
func usualSoups(dims int) census.Soups {
	sideByDims := map[int]int64{1: 32, 2: 16, 3: 8, 4: 5, 5: 4, 6: 3}
	size := slices.Repeat([]int64{sideByDims[dims]}, dims)
	if dims <= 2 {
		return census.Soups{Size: size, Density: 0.5, MaxGenerations: 30_000}
	}
	return census.Soups{Size: size, Density: 0.3, MaxGenerations: 2000}
}

// series returns the soups that the flags ask for, in the config's dimension.
func (f *huntFlags) series(config *configs.Config) (census.Soups, error) {
	if f.soups < 1 || f.soups > maxSoups {
		return census.Soups{}, fmt.Errorf("--soups is from 1 to %d", int64(maxSoups))
	}
	dims := config.Topology.Dims()
	soups := usualSoups(dims)
	soups.Seed = f.seed
	if f.set.Changed("soup") {
		soups.Density = f.soup
	}
	if f.set.Changed("soup-size") {
		soups.Size = config.Soup.Size[:dims]
	}
	f.copyStyle(&soups, config.Soup.SoupStyle)
	soups.MaxGenerations = cmp.Or(int64(f.limit), soups.MaxGenerations)
	if _, err := settings.Choose(f.options.Engine, world.Engines()); err != nil {
		return soups, fmt.Errorf("--engine: %w", err)
	}
	boundedSize := f.set.Changed("size") && config.Topology.Bounded()
	if boundedSize || slices.ContainsFunc(ignoredInHunts, f.set.Changed) {
		note("soups run in infinite space on the fastest engine, so --size gives only the dimension, " +
			"and --boundary, --pattern and --engine change nothing")
	}
	if err := f.spread(&soups); err != nil {
		return soups, err
	}
	symmetries, err := chooseSymmetries(f.symmetry, soups.Size)
	if err != nil {
		return soups, fmt.Errorf("--symmetry: %w", err)
	}
	soups.Symmetry, soups.OtherSymmetries = symmetries[0], symmetries[1:]
	return soups, soups.Check()
}

// spread takes the ranges that the flags give in place of one box and one density.
func (f *huntFlags) spread(soups *census.Soups) error {
	for _, pair := range [][2]string{{"sides", "soup-size"}, {"densities", "soup"}} {
		if f.set.Changed(pair[0]) && f.set.Changed(pair[1]) {
			return fmt.Errorf("--%s takes the place of --%s; give one of them", pair[0], pair[1])
		}
	}
	if f.set.Changed("sides") {
		if f.sides.Low < 1 {
			return errors.New("--sides is a range from 1 up, such as 3-8")
		}
		soups.Size = slices.Repeat([]int64{int64(f.sides.High)}, len(soups.Size))
		soups.MinSide = int64(f.sides.Low)
	}
	if f.set.Changed("densities") {
		soups.Density, soups.MaxDensity = f.densities.low, f.densities.high
	}
	return nil
}

// chooseSymmetries reads a list of symmetries, or all, which is those that a box of that size can have.
// They come in a fixed order, so that the soups do not depend on that of the list.
func chooseSymmetries(text string, size []int64) ([]census.Symmetry, error) {
	names := append(space.SymmetryNames(), "all")
	isChosen := make([]bool, len(names))
	for word := range strings.SplitSeq(text, ",") {
		choice, err := settings.Choose(strings.TrimSpace(word), names)
		if err != nil {
			return nil, err
		}
		isChosen[choice] = true
	}
	wantsAll := isChosen[len(names)-1]
	var chosen []census.Symmetry
	for i, symmetry := range census.Symmetries() {
		fitsTheBox := space.Symmetry(i).Check(size) == nil
		if isChosen[i] || wantsAll && fitsTheBox {
			chosen = append(chosen, symmetry)
		}
	}
	return chosen, nil
}

type densitiesFlag struct{ low, high float64 }

func (d *densitiesFlag) Set(text string) error {
	low, high, _ := strings.Cut(text, "-")
	var lowErr, highErr error
	d.low, lowErr = strconv.ParseFloat(strings.TrimSpace(low), 64)
	d.high, highErr = strconv.ParseFloat(strings.TrimSpace(high), 64)
	isInOrder := 0 <= d.low && d.low <= d.high && d.high <= 1
	if lowErr != nil || highErr != nil || !isInOrder {
		return errors.New("expected a range within 0 and 1, such as 0.2-0.6")
	}
	return nil
}

func (d *densitiesFlag) String() string {
	if d.high == 0 {
		return ""
	}
	return fmt.Sprintf("%v-%v", d.low, d.high)
}

func (d *densitiesFlag) Type() string { return "range" }

// copyStyle takes what the flags have said of the soups. A config's own soup has no say in a hunt.
func (f *huntFlags) copyStyle(soups *census.Soups, style space.SoupStyle) {
	soups.Ball = f.set.Changed("soup-shape") && style.Ball
	soups.Thickness = f.thickness
	if f.set.Changed("soup-states") {
		for _, state := range []byte(style.States) {
			soups.States = append(soups.States, int(state))
		}
	}
}

// loadRule is load for a command to which --seed always matters, and which checks --symmetry against its own soups.
func (f *huntFlags) loadRule(args []string) (*configs.Config, error) {
	f.set.Lookup("seed").Changed = false
	f.symmetry = f.overrides.Symmetry
	f.overrides.Symmetry = ""
	return f.load(args)
}
