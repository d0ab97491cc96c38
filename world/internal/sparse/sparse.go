package sparse

import (
	"context"
	"slices"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// Kind is the engine's entry in the list.
var Kind = engine.Kind{Name: "sparse", Refusal: refusal, New: newPattern}

// A pattern implements [engine.Engine].
type pattern struct {
	*stepper
	spec  engine.Spec
	tiles map[space.Point]*tile
	// all lists the same tiles. changed has those whose change is yet to be passed on, and due those to be stepped.
	all, changed, due []*tile
	// lastRound is the length of that, in generations.
	lastRound int
	clock     uint64
	isClosed  bool
}

func refusal(spec engine.Spec) error {
	_, err := planFor(spec)
	return err
}

func newPattern(spec engine.Spec) (engine.Engine, error) {
	p, err := planFor(spec)
	if err != nil {
		return nil, err
	}
	return &pattern{stepper: p.newStepper(), spec: spec, tiles: map[space.Point]*tile{}}, nil
}

func (e *pattern) Step(ctx context.Context, n int64) (made int64, err error) {
	cancelled := ctx.Done()
	defer func() { e.spec.Progress.Add(made) }()
	for made < n {
		if engine.Cancelled(cancelled) {
			return made, ctx.Err()
		}
		generations := int(min(n-made, int64(e.margin)))
		if err := e.wake(generations); err != nil {
			return made, err
		}
		if len(e.due) == 0 { // and none will be, for as long as the rounds are as long
			made += (n - made) / int64(generations) * int64(generations)
			continue
		}
		e.stepDue(generations)
		made += int64(generations)
	}
	return made, nil
}

func (e *pattern) stepDue(generations int) {
	e.clock++
	for _, t := range e.due {
		e.gather(t, generations)
	}
	for _, t := range e.due {
		if change := e.step(t, generations); change.columns != 0 {
			e.noteChange(t, change)
		}
		t.due = span{}
	}
}

func (e *pattern) noteChange(t *tile, change extent) {
	e.passOn(t, change)
	e.setOccupied(t, t.occupied.with(change))
	t.isCounted = false
	t.version = e.clock
}

// passOn has the next round step all that can see some of a tile's cells.
func (e *pattern) passOn(t *tile, cells extent) {
	if t.changed.isEmpty() && !cells.isEmpty() {
		e.changed = append(e.changed, t)
	}
	t.changed = t.changed.with(cells)
}

// wake lists the tiles that are due in a round. After a failure it can be called again.
func (e *pattern) wake(generations int) error {
	if generations != e.lastRound {
		e.lastRound = generations
		for _, t := range e.all {
			e.passOn(t, t.occupied)
		}
	}
	last := len(e.due)
	for _, t := range e.changed {
		if err := e.wakeAround(t, generations); err != nil {
			e.due = e.due[:last]
			for _, t := range e.all {
				t.due = span{}
			}
			return err
		}
	}
	for _, t := range e.changed {
		t.changed = extent{}
	}
	e.changed = e.changed[:0]
	for _, t := range e.due[:last] {
		e.freeIfDone(t)
	}
	e.due = slices.Delete(e.due, 0, last)
	return nil
}

func (e *pattern) wakeAround(t *tile, generations int) error {
	reached := t.changed.grown(generations)
	for ways := e.waysToSee(t.changed, generations); ways != 0; ways &= ways - 1 {
		i := ways.first()
		w := &e.ways[i]
		layers := reached.moved(-w.layer * e.layers).within(span{0, e.layers})
		if t.around[i] == nil {
			if _, err := e.tileAt(t.key.Add(w.step)); err != nil {
				return err
			}
		}
		near := t.around[i]
		if near.due.isEmpty() {
			e.due = append(e.due, near)
		}
		near.due = near.due.with(layers)
	}
	return nil
}

// tileAt returns the tile at key, making it if need be.
func (e *pattern) tileAt(key space.Point) (*tile, error) {
	if t := e.tiles[key]; t != nil {
		return t, nil
	}
	if err := e.CheckRange(key); err != nil {
		return nil, err
	}
	if err := space.CheckMemory("the world", float64(e.Memory()+e.tileBytes), e.spec.MaxMemory); err != nil {
		return nil, err
	}
	t := e.newTile(key)
	t.around[len(e.ways)/2] = t
	if len(e.all) > 0 {
		for i := range e.ways {
			if near := e.tiles[key.Add(e.ways[i].step)]; near != nil {
				t.link(i, near)
				near.link(len(e.ways)-1-i, t)
			}
		}
	}
	t.place = len(e.all)
	e.all = append(e.all, t)
	e.tiles[key] = t
	return t, nil
}

// freeIfDone drops a tile that is not due, and has no cells.
func (e *pattern) freeIfDone(t *tile) {
	if !t.due.isEmpty() {
		return
	}
	e.count(t)
	if t.population > 0 {
		return
	}
	for ways := t.neighbors; ways != 0; ways &= ways - 1 {
		t.around[ways.first()].link(len(e.ways)-1-ways.first(), nil)
	}
	moved := e.all[len(e.all)-1]
	moved.place = t.place
	e.all[moved.place] = moved
	e.all = e.all[:len(e.all)-1]
	delete(e.tiles, t.key)
	e.recycle(t)
}

func (e *pattern) Memory() int64 { return int64(len(e.all)) * e.tileBytes }

func (e *pattern) MemoryFor(box space.Box) float64 {
	return e.Keys(box).Volume() * float64(e.tileBytes)
}

func (e *pattern) SetMaxMemory(bytes int64) { e.spec.MaxMemory = bytes }

func (e *pattern) Close() {
	if e.isClosed {
		return
	}
	for _, t := range e.all {
		e.recycle(t)
	}
	e.steppers.Put(e.stepper) // a closed engine reads only its plan through it
	*e = pattern{stepper: e.stepper, spec: e.spec, isClosed: true}
}
