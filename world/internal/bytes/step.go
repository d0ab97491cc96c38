package bytes

import (
	stdbytes "bytes"
	"context"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// dead is state 0, as package bytes takes it.
const dead = "\x00"

func countLive(cells []uint8) int { return len(cells) - stdbytes.Count(cells, []byte(dead)) }

func allDead(cells []uint8) bool { return countLive(cells) == 0 }

func (e *byteTiles) Step(ctx context.Context, n int64) (int64, error) {
	e.cancelled = ctx.Done()
	for done := range n {
		if err := e.wake(); err != nil {
			return done, err
		}
		if len(e.active) == 0 {
			e.generation += n - done
			break
		}
		for len(e.blocks) < min(e.spec.Threads, len(e.active)) {
			e.blocks = append(e.blocks, new(rules.Block))
		}
		e.team.Run(e.spec.Threads, len(e.active))
		if engine.Cancelled(e.cancelled) {
			return done, ctx.Err() // the active tiles stay so, with their cells untouched
		}
		e.commit()
		e.spec.Progress.Add(1)
	}
	return n, nil
}

// commit makes what the active tiles computed the present generation.
func (e *byteTiles) commit() {
	e.clock++
	for _, t := range e.active {
		t.isRecent = true
		if !t.changed.Empty() {
			t.cells, t.next = t.next, t.cells
			t.version = e.clock
		}
		e.settle(t)
	}
	e.generation++
	e.round++
	clear(e.edgesDone)
	e.recent, e.active = e.active, e.recent
}

// longestPeriod is the longest that is waited out. A longer wait would leave a trail of empty tiles behind a ship.
const longestPeriod = 64

// mayRest reports whether cells that have not changed for a while are sure to stay as they are.
func (e *byteTiles) mayRest() bool {
	return e.spec.Traits.TimePeriod > 0 && e.spec.Traits.TimePeriod <= longestPeriod
}

// stepsToSettle returns how many steps are made around a change.
func (e *byteTiles) stepsToSettle() int {
	if e.mayRest() {
		return e.spec.Traits.TimePeriod
	}
	return 1
}

// settle works out, from a tile's step, around which of its cells the next step must be made.
func (e *byteTiles) settle(t *tile) {
	t.stepsLeft = max(t.stepsLeft-1, 0)
	if t.stepsLeft == 0 {
		t.unsettled = space.NoBox()
	}
	if !t.changed.Empty() {
		t.unsettled = t.unsettled.Union(t.changed)
		t.stepsLeft = e.stepsToSettle()
	}
	if !e.mayRest() && (e.spec.FillsEmptySpace() || !allDead(t.cells)) {
		t.unsettled = t.box
	}
}

// maxSpare is how many freed tiles are kept for reuse.
const maxSpare = 8

// wake finds the tiles that must step, and frees those left empty. After a failure it can be called again.
func (e *byteTiles) wake() error {
	for _, t := range e.recent {
		if err := e.wakeAround(t.unsettled.Grow(e.dims, e.reach)); err != nil {
			return err
		}
	}
	for _, t := range e.recent {
		t.isRecent = false
		if t.round == e.round || !allDead(t.cells) {
			continue
		}
		delete(e.tiles, t.key)
		if len(e.spare) < maxSpare {
			e.spare = append(e.spare, t)
		}
	}
	clear(e.recent)
	e.recent = e.recent[:0]
	return nil
}

// wakeAround wakes the tiles that meet box, which may reach over the world's edges.
func (e *byteTiles) wakeAround(box space.Box) error {
	if e.World.Covers(box) || !e.spec.Topology.Plain() {
		return e.wakeInside(box)
	}
	for i := range e.dims {
		axis := e.spec.Topology.Axis(i)
		if !axis.Bounded || axis.Boundary != space.Wrap || box.Min[i] >= axis.Min && box.Max[i] <= axis.Max {
			continue
		}
		wrapped := box
		if box.Min[i] < axis.Min {
			wrapped.Min[i], wrapped.Max[i] = max(axis.Min, box.Min[i]+axis.Size()), axis.Max
			box.Min[i] = axis.Min
		} else {
			wrapped.Min[i], wrapped.Max[i] = axis.Min, min(axis.Max, box.Max[i]-axis.Size())
			box.Max[i] = axis.Max
		}
		if err := e.wakeAround(wrapped); err != nil {
			return err
		}
		return e.wakeAround(box)
	}
	return e.wakeInside(box)
}

// wakeInside wakes the tiles in box. If box crosses a twisted edge it also wakes all the tiles along the edges.
func (e *byteTiles) wakeInside(box space.Box) error {
	keys := e.Keys(box.Intersect(e.World))
	for key := range keys.Points() {
		if err := e.activate(key, box); err != nil {
			return err
		}
	}
	if e.spec.Topology.Plain() || e.World.Covers(box) {
		return nil
	}
	for i := range e.dims {
		if e.spec.Topology.Axis(i).Bounded {
			keys.Min[i], keys.Max[i] = e.AllKeys.Min[i], e.AllKeys.Max[i]
		}
	}
	if e.edgesDone[keys] {
		return nil
	}
	for key := range keys.Points() {
		if !e.World.Covers(e.Tile(key).Grow(e.dims, e.reach)) {
			if err := e.activate(key, e.World); err != nil {
				return err
			}
		}
	}
	e.edgesDone[keys] = true
	return nil
}

// activate has a tile step those of its cells that are in a box.
func (e *byteTiles) activate(key space.Point, box space.Box) error {
	t, err := e.tileAt(key)
	if err != nil {
		return err
	}
	if t.round != e.round {
		t.round = e.round
		t.due = space.NoBox()
		e.active = append(e.active, t)
	}
	t.due = t.due.Union(box.Intersect(t.box))
	return nil
}

func (e *byteTiles) stepTile(worker, task int) {
	if engine.Cancelled(e.cancelled) {
		return
	}
	block, t := e.blocks[worker], e.active[task]
	var size [space.MaxDims]int
	for axis, n := range t.due.Size() {
		size[axis] = int(n)
	}
	block.Resize(size[:e.dims], int(e.reach))
	e.gather(block.In, t.due.Grow(e.dims, e.reach))
	block.Origin = t.due.Min
	block.Generation = e.generation
	if t.due == t.box {
		own := block.Out
		block.Out = t.next
		e.spec.Rule.Step(block)
		block.Out = own
	} else {
		e.spec.Rule.Step(block)
		copy(t.next, t.cells)
		copyBox(boxOfCells{t.next, t.box}, boxOfCells{block.Out, t.due}, t.due, e.dims)
	}
	t.changed = e.difference(t)
}

// difference returns the box around the cells that the step changed.
func (e *byteTiles) difference(t *tile) space.Box {
	changed := space.Box{Min: t.box.Max.Add(space.Point{1}), Max: t.box.Min.Sub(space.Point{1})}
	width := int(t.due.Size()[0])
	left, right := width, -1
	for start := range t.due.Rows() {
		at := index(&t.box, &start, e.dims)
		was, is := t.cells[at:][:width], t.next[at:][:width]
		if stdbytes.Equal(was, is) {
			continue
		}
		for x := 0; x < left; x++ {
			if was[x] != is[x] {
				left = x
			}
		}
		for x := width - 1; x > right; x-- {
			if was[x] != is[x] {
				right = x
			}
		}
		for axis := 1; axis < e.dims; axis++ {
			changed.Min[axis] = min(changed.Min[axis], start[axis])
			changed.Max[axis] = max(changed.Max[axis], start[axis])
		}
	}
	changed.Min[0], changed.Max[0] = t.due.Min[0]+int64(left), t.due.Min[0]+int64(right)
	return changed
}
