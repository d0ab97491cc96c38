// Package inspect answers questions about a world: what its objects are, and why a cell will do what it does.
package inspect

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// identifyLimit is how many generations a pattern is given to repeat.
const identifyLimit = 2000

// Identify says what the cells of a setup do, taken as one object. It steps a world of its own.
func Identify(ctx context.Context, setup world.Setup, known *catalog.Catalog) (string, error) {
	w, err := world.New(setup)
	if err != nil {
		return "", err
	}
	defer w.Close()
	object, after, err := census.NewIdentifier(setup.Rule, setup.Topology.Dims()).Identify(ctx, w, identifyLimit)
	if err != nil {
		return "", err
	}
	mark := known.Mark(&object, setup.Rule)
	text := Kind{Entry: census.Entry{Object: object}, Mark: mark}.String()
	if after > 0 {
		text = fmt.Sprintf("After %d generations: %s", after, text)
	}
	return text, nil
}

// Heading returns how far the cells of a setup move in a period. It is zero unless they are a small, quick ship.
func Heading(ctx context.Context, setup world.Setup) (space.Point, error) {
	const longestPeriod, memory = 128, 64 << 20
	setup.Options = world.Options{Threads: 1, Brief: true, MaxMemory: memory}
	var heading space.Point
	w, err := world.New(setup)
	if err != nil {
		return heading, err
	}
	defer w.Close()
	object, after, err := census.NewIdentifier(setup.Rule, setup.Topology.Dims()).Identify(ctx, w, longestPeriod)
	if isShipAlready := err == nil && after == 0; isShipAlready {
		copy(heading[:], object.Displacement)
	}
	return heading, err
}

// A Kind is one kind of object, with how many there are of it and whether it is known.
type Kind struct {
	census.Entry
	Mark catalog.Mark
}

// Label is a few words for a list.
func (k Kind) Label() string {
	const longest = 22 // which leaves room in a panel for the mark
	name := cmp.Or(k.Name, k.Code, "not settled")
	if k.Kind == census.Spaceship {
		return fmt.Sprintf("%.*s (%s)", longest, name, k.Mark.Word())
	}
	return name
}

// String says the object, its code, and of a ship whether it is known, each on a line.
func (k Kind) String() string {
	text := k.Object.String() + "\n" + k.Code
	if k.Kind == census.Spaceship && k.Code != "" {
		text += "\n" + k.Mark.Line()
	}
	return text
}

// A Census is the objects that a world had at one generation. It never changes.
type Census struct {
	generation int64
	kinds      []Kind
	objects    []census.Found
}

// TakeCensus lists the separate objects of a setup. It steps a world of its own.
func TakeCensus(ctx context.Context, setup world.Setup, known *catalog.Catalog) (*Census, error) {
	w, err := world.New(setup)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	objects, _, err := census.NewIdentifier(setup.Rule, setup.Topology.Dims()).Census(ctx, w)
	if err != nil {
		return nil, err
	}
	c := &Census{generation: setup.Generation, objects: objects}
	for _, entry := range census.Count(objects) {
		mark := known.Mark(&entry.Object, setup.Rule)
		c.kinds = append(c.kinds, Kind{entry, mark})
	}
	return c, nil
}

// Generation returns the generation that was counted.
func (c *Census) Generation() int64 { return c.generation }

// Kinds returns a tally of the objects, of at most so many rows.
func (c *Census) Kinds(most int) []Kind {
	return slices.Clone(c.kinds[:min(len(c.kinds), most)])
}

// String sums the census up in a sentence.
func (c *Census) String() string {
	return fmt.Sprintf("The census has %s of %s.",
		english.Plural(len(c.objects), "object", ""), english.Plural(len(c.kinds), "kind", ""))
}

// Next returns the index of the first object with this code after another index, going round at the end.
func (c *Census) Next(code string, after int) (index int, ok bool) {
	for i := range c.objects {
		index = (after + 1 + i) % len(c.objects)
		if c.objects[index].Code == code {
			return index, true
		}
	}
	return 0, false
}

// Locate returns where an object is at a generation, if it has kept its course.
func (c *Census) Locate(index int, topology space.Topology, generation int64) space.Box {
	object := c.objects[index]
	corner := object.Box.Min
	for axis, distance := range object.Displacement {
		corner[axis] += distance * (generation - c.generation) / max(object.Period, 1)
	}
	corner, _ = topology.Resolve(corner)
	return object.Box.Translate(corner.Sub(object.Box.Min))
}
