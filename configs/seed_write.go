package configs

// This file writes a seed back as the keys that make it.

import (
	"fmt"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// HasRecipe reports whether the cells are still a soup, or the parts of a seed, and so are written
// to a config as the keys that make them.
func (c *Config) HasRecipe() bool {
	switch cells := c.Cells.(type) {
	case space.Soup:
		return true
	case *composedSeed:
		return cells.topology == c.Topology && (cells.rule == nil || rules.Equal(cells.rule, c.Rule))
	}
	return false
}

// recipe returns the tables that make the cells, or "" if there are none or their patterns are too large.
func (c *Config) recipe() string {
	if !c.HasRecipe() {
		return ""
	}
	if soup, ok := c.Cells.(space.Soup); ok {
		keys := c.soupSettings()
		if soup != c.Soup.In(c.Topology) { // one of the two has been changed
			keys = soupKeys(soup, c.Topology.Dims(), true)
			setAt(keys, soup.Box.Min.Sub(c.Topology.Centered(soup.Box.Size()).Min), c.Topology.Dims())
		}
		return tableText("[seed]", keys)
	}
	seed, _ := c.Cells.(*composedSeed)
	var text strings.Builder
	for _, part := range seed.parts {
		table, err := part.text(c.Topology.Dims())
		if err != nil || text.Len()+len(table) > maxInlineBytes {
			return ""
		}
		text.WriteString(table)
	}
	return text.String()
}

// tableText returns a table with the blank line before it.
func tableText(header string, keys *settings.Table) string {
	return "\n" + header + "\n" + strings.Join(keys.Lines(), "\n") + "\n"
}

// soupSettings returns the keys of c.Soup.
func (c *Config) soupSettings() *settings.Table {
	return soupKeys(c.Soup.In(c.Topology), c.Topology.Dims(), c.Soup.Size != space.Point{})
}

func soupKeys(soup space.Soup, dims int, withSize bool) *settings.Table {
	keys := new(settings.Table).Set("soup", settings.Float(soup.Density))
	if withSize {
		size := soup.Box.Size()
		keys.Set("size", settings.Ints(size[:dims]...))
	}
	keys.Set("random", settings.Int(soup.Seed))
	if soup.Ball {
		keys.Set("shape", settings.Text(shapeName(soup.Ball)))
	}
	if soup.Thickness > 0 {
		keys.Set("thickness", settings.Int(soup.Thickness))
	}
	if soup.Symmetry != space.NoSymmetry {
		keys.Set("symmetry", settings.Text(soup.Symmetry.String()))
	}
	if soup.States != "" {
		keys.Set("states", settings.Text(spellStates(soup.States)))
	}
	return keys
}

func setAt(keys *settings.Table, at space.Point, dims int) {
	if at != (space.Point{}) {
		keys.Set("at", settings.Ints(at[:dims]...))
	}
}

// text returns the part as a [[seed]] that needs no other file.
func (p *placedPart) text(dims int) (string, error) {
	keys := new(settings.Table)
	rle := ""
	soup, isSoup := p.Cells.(space.Soup)
	switch {
	case isSoup:
		keys = soupKeys(soup, dims, true)
	case p.embedded:
		keys.Set("pattern", settings.Text(p.name))
	case p.Cells.Bounds().Empty():
		keys.Set("cells", settings.List{})
	default:
		pattern := &patterns.Pattern{Dims: dims, Cells: p.Cells}
		var err error
		rle, err = rleKey(pattern, int(pattern.MaxState())+1, space.NoLimit) // the cells need no copy
		if err != nil {
			return "", err
		}
	}
	if p.State != nil {
		keys.Set("state", settings.Int(*p.State))
	}
	if p.advance > 0 {
		keys.Set("advance", settings.Int(p.advance))
	}
	if p.Turn.Axes > 0 {
		keys.Set("turn", settings.Text(p.Turn.String()))
	}
	setAt(keys, p.At, dims)
	return strings.TrimRight(tableText("[[seed]]", keys), "\n") + "\n" + rle, nil
}

var errTooManyCells = fmt.Errorf("the cells are too many for a config, whose limit is %d MiB; use .voxlife",
	maxInlineBytes>>20)

// rleKey returns the lines of an rle key that holds a pattern.
func rleKey(pattern *patterns.Pattern, states int, limit int64) (string, error) {
	rle := cappedBuffer{limit: maxInlineBytes + 1}
	format, _ := patterns.FormatOf(".rle")
	if err := format.Encode(&rle, pattern, states, limit); err != nil {
		return "", errTooManyCells
	}
	return fmt.Sprintf("rle = '''\n%s'''\n", rle.data), nil
}
