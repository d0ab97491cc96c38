package workbench

import (
	"context"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// An Explanation says why a cell will do what it does next.
type Explanation struct {
	Cell  space.Point
	Text  string
	marks []view.Mark
}

func explain(w *world.World, cell space.Point) *Explanation {
	topology := w.Topology()
	pair, _ := world.StepRules(topology, w.Rule())
	rule, ok := pair[w.Generation()&1].(rules.Cellwise)
	e := &Explanation{Cell: cell, Text: "This rule's family does not explain its steps."}
	if !ok || !topology.Box().Contains(cell) {
		return e
	}
	near := w.Read(cellBox(cell).Grow(topology.Dims(), int64(rule.Reach())))
	var seen []uint8
	for _, neighbor := range rule.Neighborhood().Neighbors() {
		at := cell
		for axis, c := range neighbor.Offset {
			at[axis] += int64(c)
		}
		resolved, wall := topology.Resolve(at)
		state := near.At(at)
		if wall == space.LiveWall {
			state = 1
		} else if wall == space.NoWall && resolved != at {
			state, at = w.Read(cellBox(resolved)).At(resolved), resolved
		}
		mark := view.Mark{Box: cellBox(at), Color: whyColor, Fill: 0.04, Edge: 0.3}
		if seen = append(seen, state); state == 1 {
			mark.Color, mark.Fill, mark.Edge = 0xff8a2a, 0.6, 1
		}
		if len(e.marks) < maxMarks {
			e.marks = append(e.marks, mark)
		}
	}
	e.Text = fmt.Sprintf("(%s): %s", cell.Join(topology.Dims(), ", "), rule.Explain(near.At(cell), seen))
	if !rules.Equal(rule, w.Rule()) {
		e.Text += " (With birth on 0, these are the counts against the background.)"
	}
	return e
}

// A Census is the objects that a world had at one generation.
type Census struct {
	Generation int64
	Kinds      []census.Entry
	Settled    bool
	found      []census.Found
	// followed indexes found, or is -1.
	followed int
}

// identifyLimit is how many generations a selection is given to repeat.
const identifyLimit = 2000

// Identify names what the selection, or with none the whole pattern, does on its own.
func (b *Workbench) Identify() {
	box := b.Selection
	b.Tell("Identifying...")
	b.doBriefly(func(ctx context.Context, s *session) error {
		setup := s.world.Setup()
		if !box.Empty() {
			cells, err := copyCells(s.world, box)
			if err != nil {
				return err
			}
			setup.Topology, setup.Cells = space.Infinite(cells.Dims()), cells
		}
		w, err := world.New(setup)
		if err != nil {
			return err
		}
		object, after, err := census.NewIdentifier(setup.Rule, setup.Topology.Dims()).Identify(ctx, w, identifyLimit)
		if err != nil {
			return err
		}
		text := object.String()
		if after > 0 {
			text = fmt.Sprintf("After %d generations: %s", after, text)
		}
		b.sim.reply(func() { b.Tell("%s\n%s", text, object.Code) })
		return nil
	})
}

// TakeCensus lists the world's separate objects.
func (b *Workbench) TakeCensus() {
	document := b.Document
	b.Tell("Counting...")
	b.doBriefly(func(ctx context.Context, s *session) error {
		w, err := world.New(s.world.Setup())
		if err != nil {
			return err
		}
		c := &Census{Generation: w.Generation(), followed: -1}
		if c.found, c.Settled, err = census.NewIdentifier(w.Rule(), w.Topology().Dims()).Census(ctx, w); err != nil {
			return err
		}
		c.Kinds = census.Count(c.found)
		b.sim.reply(func() {
			if b.Document == document {
				b.Census = c
				b.Tell("The census has %d objects of %d kinds.", len(c.found), len(c.Kinds))
			}
		})
		return nil
	})
}

// FollowObject makes the camera follow an object of the census with this code: each time, the next one.
func (b *Workbench) FollowObject(code string) {
	c := b.Census
	for range c.found {
		if c.followed = (c.followed + 1) % len(c.found); c.found[c.followed].Code == code {
			size := c.found[c.followed].Box.Size()
			b.Following, b.View.Span = true, min(b.View.Span, 12+2*float64(slices.Max(size[:])))
			return
		}
	}
}

// ToggleFollowing makes the camera follow all the cells, or stop following.
func (b *Workbench) ToggleFollowing() {
	if b.Following = !b.Following; b.Census != nil {
		b.Census.followed = -1
	}
}

// followedBox returns where the followed object is by now, if it has kept its course.
func (b *Workbench) followedBox() (space.Box, bool) {
	if b.Census == nil || b.Census.followed < 0 {
		return space.Box{}, false
	}
	object := b.Census.found[b.Census.followed]
	corner := object.Box.Min
	for axis, distance := range object.Displacement {
		corner[axis] += distance * (b.Status.Generation - b.Census.Generation) / max(object.Period, 1)
	}
	corner, _ = b.Status.Topology.Resolve(corner)
	return object.Box.Translate(corner.Sub(object.Box.Min)), true
}
