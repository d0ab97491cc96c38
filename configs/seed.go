package configs

// This file decides what a world starts from: the flags' pattern or soup, the SOURCE's cells, or the config's seed.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// chooseSeed settles l.parts, and l.seed if a pattern may have a say in the rule and the world.
func (l *loader) chooseSeed() error {
	parts, err := l.readParts()
	if err != nil {
		return err
	}
	l.recipe = mainSoup(parts)
	soupKeys := l.flags.soupKeys()
	switch hasSoupFlag := len(soupKeys.Keys()) > 0; {
	case l.flags.Pattern != "" && hasSoupFlag:
		return fmt.Errorf("--pattern and --%s are two ways to start; give one", soupFlags[soupKeys.Keys()[0]])
	case l.flags.Pattern != "":
		l.seed, err = l.openPattern(l.flags.Pattern, "", l.flags.MaxMemory)
	case hasSoupFlag:
		err = l.startFromSoupFlags(parts, soupKeys)
	case l.seed == nil:
		l.parts = parts
		err = l.openParts()
	}
	l.numberSoups()
	for _, p := range append([]*part{l.recipe}, l.parts...) {
		if len(p.size) > len(l.soupSize) {
			l.soupSize = p.size
		}
	}
	return err
}

// mainSoup returns the part that gives [Config.Soup].
func mainSoup(parts []*part) *part {
	if len(parts) == 1 {
		return parts[0]
	}
	if i := slices.IndexFunc(parts, (*part).isSoup); i >= 0 {
		return parts[i]
	}
	return newPart()
}

// soupFlags names the flag that stands for each key of a soup.
var soupFlags = map[string]string{
	"soup":      "soup",
	"size":      "soup-size",
	"shape":     "soup-shape",
	"thickness": "soup-thickness",
	"symmetry":  "symmetry",
	"states":    "soup-states",
}

// soupKeys returns the flags that ask for a soup, as its keys.
func (o *Overrides) soupKeys() *settings.Table {
	keys := new(settings.Table)
	if o.Soup != nil {
		keys.Set("soup", settings.Float(*o.Soup))
	}
	if o.SoupThickness != nil {
		keys.Set("thickness", settings.Int(*o.SoupThickness))
	}
	for _, flag := range []struct{ key, text string }{
		{"size", o.SoupSize}, {"shape", o.SoupShape}, {"symmetry", o.Symmetry}, {"states", o.SoupStates},
	} {
		if flag.text != "" {
			keys.Set(flag.key, settings.Text(flag.text))
		}
	}
	return keys
}

// startFromSoupFlags changes the keys of a seed that is one soup, and replaces any other seed.
func (l *loader) startFromSoupFlags(parts []*part, keys *settings.Table) error {
	if density := l.flags.Soup; density != nil && !(*density >= 0 && *density <= 1) {
		return fmt.Errorf("--soup is a density from 0 to 1, such as 0.3, not %v", *density)
	}
	p := l.recipe
	switch {
	case len(parts) > 1:
		p = newPart()
	case !p.isSoup():
		p = &part{path: p.path, soup: p.soup, size: p.size, hasRandom: p.hasRandom}
	case keys.Has("states"):
		p.state = nil
	}
	p.kind = soupKind
	p.flagged = keys
	p.readSoup(keys)
	if fault, ok := errors.AsType[*settings.Error](keys.Err()); ok {
		return l.blame(p, fault.Path[0], errors.New(fault.Message))
	}
	l.recipe = p
	l.parts = []*part{p}
	return nil
}

// blame puts an error at the flag or the line that gave one of a part's keys.
func (l *loader) blame(p *part, key string, err error) error {
	switch {
	case err == nil:
		return nil
	case p.flagged != nil && p.flagged.Has(key):
		return flagError(soupFlags[key])(err)
	case errors.Is(err, space.ErrTooLarge):
		return tooLarge{l.doc.locate(err, slices.Concat(p.path, []string{key})...)}
	}
	return l.doc.locate(err, slices.Concat(p.path, []string{key})...)
}

// tooLarge marks an error that has been given its line as still one of memory.
type tooLarge struct{ error }

func (tooLarge) Unwrap() error { return space.ErrTooLarge }

// numberSoups gives each soup with no `random` the least number from 1 that no other has. Then --seed replaces
// the first soup's number and moves the others by as much, so that soups stay alike or unlike as they were.
func (l *loader) numberSoups() {
	soups := slices.DeleteFunc(slices.Clone(l.parts), func(p *part) bool { return !p.isSoup() })
	if len(soups) == 0 {
		soups = []*part{l.recipe}
	}
	taken := map[int64]bool{}
	for _, p := range soups {
		taken[p.soup.Seed] = taken[p.soup.Seed] || p.hasRandom
	}
	next := int64(1)
	for _, p := range soups {
		for !p.hasRandom && taken[next] {
			next++
		}
		if !p.hasRandom {
			p.soup.Seed = next
			taken[next] = true
		}
	}
	if l.flags.Seed == nil {
		return
	}
	shift := *l.flags.Seed - soups[0].soup.Seed // wrapping round does no harm
	for _, p := range soups {
		p.soup.Seed += shift
	}
}

// placeSeed makes the cells, now that the world and the rule are known.
func (l *loader) placeSeed() error {
	if l.flags.Seed != nil && !slices.ContainsFunc(l.parts, (*part).isSoup) && !l.hasDice() {
		l.note("--seed changes nothing here, since the cells are not a soup")
	}
	// While the recipe is only on offer to the window, states that the rule lacks are no error.
	l.Soup = l.recipe.soup
	l.Soup.States, _ = l.soupStates(l.recipe)
	switch {
	case l.isComposed():
		return l.composeSeed()
	case len(l.parts) == 1 && l.parts[0].isSoup():
		soup, err := l.placeSoup(l.parts[0])
		l.Cells = soup
		return err
	case l.seed != nil:
		return l.placePattern()
	}
	return nil
}

// isComposed reports whether the seed is more than one plain soup or pattern.
func (l *loader) isComposed() bool {
	return len(l.parts) > 1 || len(l.parts) == 1 && l.parts[0].isChanged()
}

// seedDims returns the greatest dimension among the soups' sizes and the patterns, or 0.
func (l *loader) seedDims() int {
	dims := len(l.soupSize)
	for _, p := range l.parts {
		if p.origin != nil {
			dims = max(dims, p.origin.pattern.Dims)
		}
	}
	return dims
}

// placeSoup returns a part's soup in the middle of the world.
func (l *loader) placeSoup(p *part) (space.Soup, error) {
	// A config's box gives way to --size.
	yields := l.size != nil && l.flags.SoupSize == ""
	if yields && len(l.size) != len(p.size) {
		p.size = nil
		p.soup.Size = space.Point{}
	}
	sides := p.size
	if sides == nil {
		sides = anyCube(l.Topology.Dims())
	}
	if err := p.soup.Symmetry.Check(sides); err != nil {
		return space.Soup{}, l.blame(p, "symmetry", err)
	}
	var err error
	p.soup.States, err = l.soupStates(p)
	if err != nil {
		return space.Soup{}, err
	}
	if p == l.recipe {
		l.Soup = p.soup
	}
	soup := p.soup.In(l.Topology)
	if p.size == nil || yields {
		return soup, nil
	}
	if p.isChanged() { // it has to fit only where it ends up
		soup.Box = l.Topology.Centered(p.soup.Size)
	}
	if soup.Box.Size() != p.soup.Size {
		size := p.soup.Size.Join(len(p.size), "x")
		return soup, l.blame(p, "size", fmt.Errorf("a soup of %s does not fit in the world (%v)", size, l.Topology))
	}
	return soup, nil
}

// soupStates returns [space.SoupStyle.States] for a part.
func (l *loader) soupStates(p *part) (string, error) {
	if p.states == nil && p.state != nil {
		return "", nil
	}
	if p.states == nil {
		return Soup{}.Suited(l.Rule).States, nil
	}
	states, err := readStates(p.states, l.Rule)
	if err == nil && states[0] == 0 {
		err = errors.New("0 is the dead state; list only live ones, since the density says how many cells are dead")
	}
	if err != nil {
		return "", l.blame(p, "states", err)
	}
	return string(states), nil
}
