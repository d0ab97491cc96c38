package configs

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

func parseSoupSize(text string) ([]int64, error) {
	sizes, err := parseSize(text)
	if slices.Contains(sizes, 0) {
		return nil, errors.New("a soup cannot be infinite")
	}
	return sizes, err
}

// chooseSeed decides between the flags' pattern or soup, a saved world's cells, and the config's [seed].
func (l *loader) chooseSeed() (err error) {
	keys := l.doc.table("seed")
	pattern, listed, size := l.readSeed(keys)
	if err := keys.Err(); err != nil {
		return l.doc.locate(err, "seed")
	}
	flagSoup := l.flags.Soup != nil || l.soupSize != nil
	if l.flags.Soup != nil {
		if l.Soup.Density = *l.flags.Soup; !(l.Soup.Density >= 0 && l.Soup.Density <= 1) {
			return fmt.Errorf("--soup is a density from 0 to 1, such as 0.3, not %v", l.Soup.Density)
		}
	}
	switch {
	case l.flags.Pattern != "" && flagSoup:
		return errors.New("--pattern and --soup are two ways to start; give one")
	case l.flags.Pattern != "":
		l.seed, err = l.openPattern(l.flags.Pattern, "")
	case flagSoup, l.seed == nil && keys.Has("soup"):
		l.souped = true
	case l.seed != nil:
	case pattern != "":
		if l.seed, err = l.openPattern(pattern, l.doc.dir); err != nil && !errors.Is(err, space.ErrTooLarge) {
			err = l.doc.locate(err, "seed", "pattern")
		}
	case listed != nil:
		l.seed = &origin{name: l.doc.name, pattern: listed}
	}
	if l.flags.Seed != nil {
		l.Soup.Seed = *l.flags.Seed
	}
	if l.soupSize == nil {
		l.soupSize = size
	}
	return err
}

// readSeed reads the [seed] keys, and returns those that are not part of l.Soup yet.
func (l *loader) readSeed(keys *settings.Table) (pattern string, listed *patterns.Pattern, size []int64) {
	l.Soup.Density = keys.Float("soup", l.Soup.Density, 0, 1)
	l.Soup.Seed = keys.Int("random", l.Soup.Seed, math.MinInt64, math.MaxInt64)
	if value := keys.Get("size"); value != nil {
		var err error
		if size, err = parseSoupSize(value.TOML()); err != nil {
			keys.Fail("size", "%v", err)
		}
	}
	ways := slices.DeleteFunc([]string{"soup", "pattern", "cells", "rle"}, func(key string) bool { return !keys.Has(key) })
	if len(ways) > 1 {
		keys.Fail(ways[1], "does not go with %s: a seed is a soup, a pattern, a list of cells or RLE", ways[0])
	} else if len(ways) == 0 && len(keys.Keys()) > 0 {
		keys.Fail("soup", "is missing; give the density, such as 0.3")
	}
	if keys.Has("rle") {
		var err error
		if listed, err = patterns.Decode(strings.NewReader(keys.Text("rle", "")), l.flags.MaxMemory); err != nil {
			keys.Fail("rle", "%v", err)
		}
	} else {
		listed = readCells(keys, readWorld(l.doc.table("world")).topology.Dims())
	}
	return keys.Text("pattern", ""), listed, size
}

// readCells reads a list of points. Where the [world] gives the dimension, one more number is the state.
func readCells(keys *settings.Table, dims int) *patterns.Pattern {
	var cells *space.Cells
	for _, value := range keys.List("cells") {
		numbers, ok := settings.AsInts(value)
		state := int64(1)
		if dims > 0 && len(numbers) == dims+1 {
			numbers, state = numbers[:dims], numbers[dims]
		}
		var p space.Point
		copy(p[:], numbers)
		if !ok || len(numbers) < 1 || len(numbers) > cmp.Or(dims, space.MaxDims) || cells != nil && len(numbers) != cells.Dims() ||
			state < 0 || state > 255 || !space.Everywhere().Contains(p) {
			keys.Fail("cells", "%s is not a cell; each is a list of whole numbers, one for each axis, such as [0, 1]", settings.Brief(value))
			return nil
		}
		if cells == nil {
			cells = space.NewCells(len(numbers))
		}
		cells.Set(p, uint8(state))
	}
	if cells == nil {
		return nil
	}
	return &patterns.Pattern{Dims: cells.Dims(), Cells: cells, Placed: true}
}

func (l *loader) openPattern(source, dir string) (*origin, error) {
	o, err := open(source, dir, l.flags.Stdin, l.flags.MaxMemory)
	if err == nil && o.pattern == nil {
		err = fmt.Errorf("%s is a config, not a pattern", o.name)
	}
	return o, err
}

func (l *loader) placeSeed() error {
	if l.soupSize != nil {
		l.Soup.Size = space.BoxOfSize(space.Point{}, l.soupSize...).Size()
	}
	switch {
	case l.souped:
		return l.placeSoup()
	case l.flags.Seed != nil:
		l.note("--seed changes nothing here, since the cells are not a soup")
	}
	if l.seed == nil {
		return nil
	}
	p := l.seed.pattern
	l.Generation = p.Generation
	l.PatternPath = l.seed.file
	if l.doc == nil {
		l.Name, l.Credit, l.Comments = p.Name, p.Author, p.Comments
	}
	if p.CutShort {
		l.note("%s ends early, with no closing !; it may have been cut short", l.seed.name)
	}
	for _, note := range p.Notes {
		l.note("%s: %s", l.seed.name, note)
	}
	l.suitStates(p)
	var err error
	if l.Cells, err = place(p, l.Topology); err != nil {
		return fmt.Errorf("%s: %w", l.seed.name, err)
	}
	return l.checkStates(p)
}

// checkStates refuses a pattern with a state that the rule lacks.
func (l *loader) checkStates(p *patterns.Pattern) error {
	state, last := int(p.MaxState()), l.Rule.States()-1
	if state <= last {
		return nil
	}
	err := fmt.Errorf("%s: a cell is in state %d, but the rule %s has only the states 0 to %d",
		l.seed.name, state, l.RuleName(), last)
	if l.defaulted {
		return fmt.Errorf("%w; that rule is only the default, so %s", err, l.howToNameRule())
	}
	return err
}

func (l *loader) placeSoup() error {
	if l.flags.SoupSize == "" && l.size != nil && len(l.size) != len(l.soupSize) {
		l.Soup.Size = space.Point{} // the config's box was for another dimension
	}
	soup := l.Soup.In(l.Topology)
	l.Cells = soup
	if l.soupSize == nil || soup.Box.Size() == l.Soup.Size || l.flags.SoupSize == "" && l.size != nil {
		return nil
	}
	err := fmt.Errorf("a soup of %s does not fit in the world (%v)", l.Soup.Size.Join(len(l.soupSize), "x"), l.Topology)
	if l.flags.SoupSize != "" {
		return flagError("soup-size")(err)
	}
	return l.doc.locate(err, "seed", "size")
}

// suitStates turns what is not really a state, a color or a mark of history, into live or dead.
func (l *loader) suitStates(p *patterns.Pattern) {
	name, _, _ := strings.Cut(p.Rule, ":")
	switch {
	case nameKey(name) == nameKey(lifeHistory):
		p.MapStates(func(state uint8) uint8 { return state & 1 })
		l.note("%s is a LifeHistory pattern; it loads as Life, with its odd states alive", l.seed.name)
	case p.Colored && int(p.MaxState()) >= l.Rule.States():
		p.MapStates(func(uint8) uint8 { return 1 })
		l.note("the colors of %s are not all states of the rule, so every voxel is state 1", l.seed.name)
	}
}

// place returns a pattern's cells where they belong in a world, or the size that they need.
func place(p *patterns.Pattern, topology space.Topology) (space.Source, error) {
	bounds, dims := p.Cells.Bounds(), max(p.Dims, topology.Dims())
	var shift space.Point
	for i, axis := range topology.Axes() {
		switch {
		case p.Placed || !axis.Bounded || i >= p.Dims:
		case p.Size[i] <= axis.Size():
			shift[i] = axis.Middle() - p.Size[i]/2
		default: // its stated size is only margin
			shift[i] = axis.Middle() - bounds.Size()[i]/2 - bounds.Min[i]
		}
	}
	if bounds = bounds.Translate(shift); topology.Box().Covers(bounds) {
		return space.Moved(p.Cells, shift), nil
	}
	need, why := bounds.Size(), ""
	if p.Placed {
		why = fmt.Sprintf(", as it lies from (%s) to (%s)", bounds.Min.Join(dims, ","), bounds.Max.Join(dims, ","))
		for i := range need {
			need[i] = max(-2*bounds.Min[i], 2*bounds.Max[i]+1)
		}
	}
	return nil, fmt.Errorf("the pattern does not fit in the world (%v): it needs a size of %s%s", topology, need.Join(dims, "x"), why)
}
