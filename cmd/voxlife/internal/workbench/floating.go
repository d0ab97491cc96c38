package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A floating pattern follows the pointer until it is dropped. Its corner is the origin.
type floating struct {
	cells *space.Cells
	size  space.Point
	// dragged says that letting go of the button drops it.
	dragged bool
}

func newFloating(cells *space.Cells) *floating {
	corner := cells.Bounds().Min
	cells = cells.Map(cells.Dims(), func(at space.Point, state uint8) (space.Point, uint8) { return at.Sub(corner), state })
	return &floating{cells: cells, size: cells.Bounds().Size()}
}

// prepare makes a pattern ready for this world. A flat one is laid on the slice plane.
func (b *Workbench) prepare(p *patterns.Pattern) (*floating, error) {
	dims, lens := b.Status.Topology.Dims(), b.flatLens()
	cells, err := space.Collect(p.Cells, p.Dims, maxCopyBytes)
	switch {
	case err != nil:
		return nil, err
	case p.Dims > dims:
		return nil, fmt.Errorf("that is a %dD pattern and this is a %dD world; Tab switches worlds", p.Dims, dims)
	case cells.Population() == 0:
		return nil, errors.New("the pattern has no cells")
	case int(cells.MaxState()) >= b.Status.Rule.States():
		return nil, fmt.Errorf("the pattern has state %d, and this rule has only %d states", cells.MaxState(), b.Status.Rule.States())
	}
	return newFloating(cells.Map(dims, func(at space.Point, state uint8) (space.Point, uint8) {
		if p.Dims > 2 || dims < 3 {
			return at, state
		}
		var laid space.Point
		laid[lens.Shown()[0]], laid[lens.Shown()[1]] = at[0], at[1]
		return laid, state
	})), nil
}

// Paste takes a pattern in any text format from the clipboard, and floats it.
func (b *Workbench) Paste() {
	p, err := patterns.Decode(strings.NewReader(b.options.Clipboard.Clipboard()), maxCopyBytes)
	if err != nil {
		b.Fail(fmt.Errorf("the clipboard holds no pattern: %w", err))
		return
	}
	b.Pick(p, false)
}

// SuitsRule reports whether a pattern was made for the present rule and dimension.
func (b *Workbench) SuitsRule(p *patterns.Pattern) bool {
	rule, _, _, err := configs.ParseRule(cmp.Or(p.Rule, "B3/S23"), p.Dims)
	return err == nil && p.Dims == b.Status.Topology.Dims() && rules.Equal(rule, b.Status.Rule)
}

// Pick floats a pattern, to be dropped by a click, or if it is dragged, by letting go.
func (b *Workbench) Pick(p *patterns.Pattern, dragged bool) {
	f, err := b.prepare(p)
	if b.Fail(err); err != nil {
		return
	}
	b.floating, f.dragged = f, dragged
	gesture := "Click"
	if dragged {
		gesture = "Let go"
	}
	b.Tell("%s to place it. T turns it, H and J flip it, Esc cancels.", gesture)
	if p.CutShort {
		b.Notice.Text += "\nIt ends early, with no closing !, so some may be missing."
	}
	for _, note := range p.Notes {
		b.Notice.Text += "\n" + note
	}
	if p.Rule != "" && !b.SuitsRule(p) {
		b.Notice.Text += fmt.Sprintf("\nIt was made for the rule %s.", p.Rule)
	}
}

// Place puts a pattern's upper-left corner at the selection's. With no selection it floats the pattern.
func (b *Workbench) Place(p *patterns.Pattern) {
	if b.Pick(p, false); b.floating != nil && !b.Selection.Empty() {
		b.Notice = Notice{}
		b.drop(b.Selection.Min)
	}
}

func (b *Workbench) drop(corner space.Point) {
	cells := b.floating.cells
	b.floating = nil
	b.edit(func(w *world.World) error { return stamp(w, cells, corner) })
}

// Palette returns the library's entries that match a search, those for the present rule first.
func (b *Workbench) Palette(search string) (suited, others []patterns.Entry) {
	for _, entry := range patterns.Library() {
		text := strings.ToLower(strings.Join([]string{entry.Key, entry.Name, entry.Category, entry.Rule, entry.Author}, " "))
		switch {
		case slices.ContainsFunc(strings.Fields(strings.ToLower(search)), func(word string) bool { return !strings.Contains(text, word) }):
		case b.SuitsRule(entry.Pattern):
			suited = append(suited, entry)
		default:
			others = append(others, entry)
		}
	}
	return suited, others
}
