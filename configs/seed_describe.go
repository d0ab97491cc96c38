package configs

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/voxlife/voxlife/world/space"
)

// describeSeed says what the world starts from.
func (c *Config) describeSeed() []string {
	dims := c.Topology.Dims()
	switch cells := c.Cells.(type) {
	case space.Soup:
		return []string{"It starts from " + describeSoup(cells, dims) + "."}
	case *composedSeed:
		if len(cells.parts) == 1 {
			return []string{"It starts from " + cells.parts[0].describe(dims) + "."}
		}
		sentences := []string{fmt.Sprintf("It starts from %d parts, each laid over those before it.", len(cells.parts))}
		for i, part := range cells.parts {
			sentences = append(sentences, fmt.Sprintf("Part %d is %s.", i+1, part.describe(dims)))
		}
		return sentences
	}
	if bounds := c.cells().Bounds(); !bounds.Empty() {
		return []string{fmt.Sprintf("It starts from a pattern of size %s.", bounds.Size().Join(dims, "x"))}
	}
	return []string{"It starts empty."}
}

var symmetryWords = map[space.Symmetry]string{
	space.Mirror1: "mirrored across x",
	space.Mirror2: "mirrored across x and y",
	space.Mirror3: "mirrored across x, y and z",
	space.Rotate2: "the same after a half turn",
	space.Rotate4: "the same after a quarter turn",
	space.Square:  "with every symmetry of the square",
	space.Cubic:   "with every symmetry of the cube",
}

func describeSoup(soup space.Soup, dims int) string {
	text := fmt.Sprintf("a %s %s of random cells, %.4g%% of them alive",
		soup.Box.Size().Join(dims, "x"), shapeName(soup.Ball), 100*soup.Density)
	if soup.Thickness > 0 {
		text += fmt.Sprintf(", hollow within a wall %d thick", soup.Thickness)
	}
	if soup.Symmetry != space.NoSymmetry {
		text += ", " + symmetryWords[soup.Symmetry]
	}
	switch {
	case len(soup.States) == 1:
		text += ", in state " + spellStates(soup.States)
	case len(soup.States) > 1:
		text += ", drawn evenly from the states " + spellStates(soup.States)
	}
	return text
}

func (p *placedPart) describe(dims int) string {
	var what string
	switch cells := p.Cells.(type) {
	case space.Soup:
		what = describeSoup(cells, dims)
	case *space.Cells:
		what = "a pattern of " + english.Plural(int(cells.Population()), "cell", "")
	}
	if p.name != "" {
		what = "the pattern " + p.name
	}
	var changes []string
	if p.State != nil && !p.Erases() {
		changes = append(changes, fmt.Sprintf("put in state %d", *p.State))
	}
	if p.advance > 0 {
		changes = append(changes, "advanced "+english.Plural(int(p.advance), "generation", ""))
	}
	if p.Turn.Axes > 0 {
		changes = append(changes, fmt.Sprintf("turned to (%s)", strings.ReplaceAll(p.Turn.String(), ",", ", ")))
	}
	if p.At != (space.Point{}) {
		changes = append(changes, fmt.Sprintf("moved by (%s)", p.At.Join(dims, ", ")))
	}
	if p.Erases() {
		changes = append(changes, "used to erase what is under it")
	}
	if len(changes) == 0 {
		return what
	}
	return what + ", " + english.WordSeries(changes, "and")
}
