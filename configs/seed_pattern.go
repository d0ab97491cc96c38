package configs

// This file opens the patterns of a seed, and puts them in the world.

import (
	"errors"
	"fmt"
	"math"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

// room returns the memory that the parts read so far leave.
func (l *loader) room() int64 { return max(1, l.flags.MaxMemory-l.held) }

// heldBytes returns the memory that a pattern's cells take.
func heldBytes(cells space.Source) int64 {
	if sized, ok := cells.(interface{ Bytes() int64 }); ok {
		return sized.Bytes()
	}
	var total int64
	for chunk := range cells.Chunks() {
		total += chunk.Bytes()
	}
	return total
}

func (l *loader) openPattern(source, dir string, limit int64) (*origin, error) {
	o, err := open(source, dir, l.flags.Stdin, limit)
	switch {
	case err != nil:
		return nil, err
	case o.rule != nil:
		return nil, fmt.Errorf("%s is a rule file, which has no cells; give it as the rule", o.name)
	case o.pattern == nil:
		return nil, fmt.Errorf("%s is a config, not a pattern", o.name)
	}
	return o, nil
}

// openParts opens the parts' patterns. The first that names a rule, or else the first, speaks for them all.
func (l *loader) openParts() error {
	for _, p := range l.parts {
		if err := l.openPart(p); err != nil {
			return err
		}
		if p.origin == nil {
			continue
		}
		if l.seed == nil || l.seed.pattern.Rule == "" && p.origin.pattern.Rule != "" {
			l.seed = p.origin
		}
	}
	return nil
}

func (l *loader) openPart(p *part) error {
	if p.pattern == "" {
		return nil
	}
	o, err := l.openPattern(p.pattern, l.doc.dir, l.room())
	if errors.Is(err, space.ErrTooLarge) {
		return err
	}
	if err != nil {
		return l.blame(p, "pattern", err)
	}
	p.origin = o
	if l.isComposed() {
		l.held += heldBytes(o.pattern.Cells)
	}
	return nil
}

// placePattern makes the cells of a seed that is one pattern, as its file has it.
func (l *loader) placePattern() error {
	p := l.seed.pattern
	l.Generation = p.Generation
	if l.doc == nil {
		l.Name, l.Credit, l.Comments = p.Name, p.Author, p.Comments
	}
	l.adopt(l.seed)
	shift := l.placingShift(p)
	bounds := p.Cells.Bounds().Translate(shift)
	if !p.Placed {
		l.followPattern(bounds)
	}
	if !l.Topology.Box().Covers(bounds) {
		misfit := describeMisfit(bounds, max(p.Dims, l.Topology.Dims()), p.Placed)
		return fmt.Errorf("%s: the pattern does not fit in the world (%v): %s", l.seed.name, l.Topology, misfit)
	}
	l.Cells = space.Moved(p.Cells, shift)
	if err := l.checkStates(p); err != nil {
		return fmt.Errorf("%s: %w", l.seed.name, err)
	}
	return nil
}

// adopt records where a pattern came from, passes on its notes, and suits its states to the rule.
func (l *loader) adopt(o *origin) {
	if o.file != "" {
		l.PatternPaths = append(l.PatternPaths, o.file)
	}
	if o.pattern.CutShort {
		l.note("%s ends early, with no closing !; it may have been cut short", o.name)
	}
	for _, note := range o.pattern.Notes {
		l.note("%s: %s", o.name, note)
	}
	l.adoptList(o)
	l.suitStates(o)
}

// checkStates refuses a pattern with a state that the rule lacks.
func (l *loader) checkStates(p *patterns.Pattern) error {
	state, last := int(p.MaxState()), l.Rule.States()-1
	if state <= last {
		return nil
	}
	err := fmt.Errorf("a cell is in state %d, but the rule %s has only the states 0 to %d", state, l.RuleName(), last)
	if l.defaulted {
		return fmt.Errorf("%w; that rule is only the default, so %s", err, l.howToNameRule())
	}
	return err
}

// suitStates turns what is not really a state, such as a color, an age or a mark of history, into live or dead.
func (l *loader) suitStates(o *origin) {
	p := o.pattern
	l.unmark(o)
	switch {
	case p.HasAges && l.Rule.States() == 2:
		p.MapStates(func(uint8) uint8 { return 1 })
	case l.needsFilling(o):
		p.MapStates(func(uint8) uint8 { return math.MaxUint8 })
	case p.Colored && int(p.MaxState()) >= l.Rule.States():
		p.MapStates(func(uint8) uint8 { return 1 })
		l.note("the colors of %s are not all states of the rule, so every voxel is state 1", o.name)
	}
}

// centeringShift returns what takes a pattern that states no coordinates to the middle of each bounded axis.
func centeringShift(p *patterns.Pattern, topology space.Topology) space.Point {
	bounds := p.Cells.Bounds()
	var shift space.Point
	for i, axis := range topology.Axes() {
		switch {
		case p.Centered && !axis.Bounded:
			shift[i] = -p.Size[i] / 2
		case p.Placed || !axis.Bounded || i >= p.Dims:
		case p.Size[i] <= axis.Size():
			shift[i] = axis.Middle() - p.Size[i]/2
		default: // its stated size is only margin
			shift[i] = axis.Middle() - bounds.Size()[i]/2 - bounds.Min[i]
		}
	}
	return shift
}

// describeMisfit says what size of world would hold cells, where they are if they are placed, and otherwise anywhere.
func describeMisfit(bounds space.Box, dims int, placed bool) string {
	need := bounds.Size()
	if !placed {
		return "it needs a size of " + need.Join(dims, "x")
	}
	for i := range need {
		need[i] = max(-2*bounds.Min[i], 2*bounds.Max[i]+1)
	}
	return fmt.Sprintf("it needs a size of %s, as it lies from (%s) to (%s)",
		need.Join(dims, "x"), bounds.Min.Join(dims, ","), bounds.Max.Join(dims, ","))
}
