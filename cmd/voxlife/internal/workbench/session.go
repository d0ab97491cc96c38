package workbench

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A session is one world and its past. Only the simulation's goroutine touches it.
//
// Undo and rewind are one history: moments kept within a budget, with replay between them.
type session struct {
	world *world.World
	stage stage.Stage
	// timeline is in order of generation, and never empty.
	timeline   []*moment
	latest     int64 // the furthest generation that the timeline leads to
	undo, redo []*moment
	// origin is where the run began, even once the timeline has forgotten it.
	origin   *moment
	stepping time.Duration // in all
	keeping  time.Duration // what the last snapshot cost
	plot     []sample
	// toldNotes counts the stage's notes that the user has been shown.
	toldNotes int
}

// A moment is the world as it once was.
type moment struct {
	world.Setup
	bytes int64
	// edited says that replay alone would not lead here.
	edited bool
	// stepping is the session's when the moment joined the timeline.
	stepping time.Duration
}

type sample struct {
	generation int64
	population float32
}

const (
	maxMoments = 300
	maxSamples = 400
	// The newest moments are a short replay apart, for stepping back. Older ones serve only the slider.
	recentMoments           = 4
	shortReplay, longReplay = 50 * time.Millisecond, 400 * time.Millisecond
)

func newSession(setup world.Setup) (*session, error) {
	w, err := world.New(setup)
	if err != nil {
		return nil, err
	}
	origin := &moment{Setup: setup, edited: true}
	return &session{world: w, timeline: []*moment{origin}, origin: origin, latest: setup.Generation}, nil
}

func (s *session) snapshot(ctx context.Context) (m *moment, err error) {
	defer func(began time.Time) { s.keeping = time.Since(began) }(time.Now())
	m = &moment{Setup: s.world.Setup()}
	m.Cells, m.bytes, err = s.world.Snapshot(ctx)
	return m, err
}

// present returns the world as it is, from the timeline if it is there.
func (s *session) present() *moment {
	if m := s.timeline[s.before(s.world.Generation())]; m.Generation == s.world.Generation() {
		return m
	}
	m, _ := s.snapshot(context.Background())
	return m
}

// before returns the index of the last moment that is not after a generation.
func (s *session) before(generation int64) int {
	i := len(s.timeline) - 1
	for i > 0 && s.timeline[i].Generation > generation {
		i--
	}
	return i
}

func (s *session) restore(setup world.Setup) error {
	setup.MaxMemory = s.world.Setup().MaxMemory // the session's share may have changed since
	w, err := world.New(setup)
	if err == nil {
		s.world = w
	}
	return err
}

// branch makes m, which is the world as it now is, the end of the timeline.
func (s *session) branch(m *moment) {
	m.edited, s.latest = true, m.Generation
	if m.Generation <= s.origin.Generation {
		s.origin = m
	}
	s.timeline = slices.DeleteFunc(s.timeline, func(old *moment) bool { return old.Generation >= m.Generation })
	s.keep(m)
}

// edit makes an undoable change in place. If it fails, the world is as it was.
func (s *session) edit(change func(*world.World) error) error {
	before := s.present()
	if err := change(s.world); err != nil {
		_ = s.restore(before.Setup) // it fitted before
		return err
	}
	s.commit(before)
	return nil
}

// commit ends an edit that began at before.
func (s *session) commit(before *moment) {
	after, _ := s.snapshot(context.Background())
	s.undo, s.redo = append(s.undo, before), nil
	s.branch(after)
}

// replace is an undoable change to another world altogether. Its cells must never change.
func (s *session) replace(setup world.Setup) error {
	before := s.present()
	if err := s.restore(setup); err != nil {
		return err
	}
	s.undo, s.redo = append(s.undo, before), nil
	s.branch(&moment{Setup: setup, bytes: s.world.Memory() / 2})
	return nil
}

// adapt is [session.replace] with the cells of m, less those that the new topology or rule has no place for.
func (s *session) adapt(m *moment, change func(*world.Setup)) error {
	setup := m.Setup
	change(&setup)
	if setup.Cells != nil && (setup.Rule.States() < m.Rule.States() || !setup.Topology.Box().Covers(setup.Cells.Bounds())) {
		if tree, ok := setup.Cells.(*space.Tree); ok {
			if err := space.CheckMemory("the expanded pattern", tree.ExpandedBytes(), s.world.Setup().MaxMemory); err != nil {
				return err
			}
		}
		setup.Cells = trimmed{setup.Cells, setup.Topology.Box(), setup.Rule.States()}
	}
	return s.replace(setup)
}

// travel undoes or redoes, moving the present from one stack to the other.
func (s *session) travel(from, to *[]*moment) error {
	if len(*from) == 0 {
		return nil
	}
	present, target := s.present(), (*from)[len(*from)-1]
	if err := s.restore(target.Setup); err != nil {
		return err
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, present)
	s.branch(target)
	return nil
}

// seek goes to any generation of the timeline.
func (s *session) seek(ctx context.Context, v *view.View, generation int64) error {
	generation = min(max(generation, s.timeline[0].Generation), s.latest)
	lead := int64(0)
	if stage.IsHistory(s.world.Topology(), v) {
		lead = v.Depth
	}
	if m := s.timeline[s.before(generation-lead)]; generation < s.world.Generation() || m.Generation > s.world.Generation() {
		if err := s.restore(m.Setup); err != nil {
			return err
		}
	}
	return s.step(ctx, v, generation-s.world.Generation())
}

// step advances, replaying any edits that lie ahead, and keeps a moment whenever replay would otherwise be slow.
func (s *session) step(ctx context.Context, v *view.View, n int64) error {
	began, target := time.Now(), s.world.Generation()+n
	for _, m := range s.timeline[s.before(s.world.Generation())+1:] {
		if m.edited && m.Generation <= target {
			if err := s.stage.Step(ctx, s.world, v, m.Generation-s.world.Generation()); err != nil {
				return err
			}
			if err := s.restore(m.Setup); err != nil {
				return err
			}
		}
	}
	err := s.stage.Step(ctx, s.world, v, target-s.world.Generation())
	if s.stepping += time.Since(began); s.world.Generation() <= s.latest {
		return err
	}
	s.latest = s.world.Generation()
	unkept := s.stepping - s.timeline[len(s.timeline)-1].stepping
	if unkept <= max(shortReplay, 12*s.keeping) {
		return err
	}
	if s.world.Memory() >= s.historyBudget() {
		s.trim()
	} else if m, err := s.snapshot(ctx); err == nil {
		s.keep(m)
	}
	return err
}

// keep adds a moment to the timeline, and drops the one that it makes old if replay past that is quick enough.
func (s *session) keep(m *moment) {
	m.stepping, s.timeline = s.stepping, append(s.timeline, m)
	if i := len(s.timeline) - 1 - recentMoments; i > 0 && !s.timeline[i].edited && s.timeline[i+1].stepping-s.timeline[i-1].stepping <= longReplay {
		s.timeline = slices.Delete(s.timeline, i, i+1)
	}
	s.trim()
}

// trim keeps the history within its budget: first by thinning what replay can make again, and then by forgetting the oldest edits.
func (s *session) trim() {
	for {
		if s.historyBytes() <= s.historyBudget() && len(s.timeline) <= maxMoments && len(s.undo) <= maxMoments {
			return
		}
		spare, least := 0, int64(0)
		for i := 1; i < len(s.timeline)-1; i++ {
			if gap := s.timeline[i+1].Generation - s.timeline[i-1].Generation; !s.timeline[i].edited && (spare == 0 || gap < least) {
				spare, least = i, gap
			}
		}
		switch {
		case spare > 0 && len(s.undo) <= maxMoments:
			s.timeline = slices.Delete(s.timeline, spare, spare+1)
		case len(s.undo) > 1 && len(s.undo) >= len(s.timeline):
			s.undo = slices.Delete(s.undo, 0, 1)
		case len(s.timeline) > 2:
			s.timeline = slices.Delete(s.timeline, 0, 1)
		default:
			return
		}
	}
}

// record adds the present population to the plot, and returns the plot.
func (s *session) record(population float32) []float32 {
	now := s.world.Generation()
	s.plot = append(slices.DeleteFunc(s.plot, func(old sample) bool { return old.generation >= now }), sample{now, population})
	s.plot = s.plot[max(0, len(s.plot)-maxSamples):]
	values := make([]float32, len(s.plot))
	for i, point := range s.plot {
		values[i] = point.population
	}
	return values
}

// trimmed is cells without those outside a box, or in a state that a rule lacks.
type trimmed struct {
	cells  space.Source
	box    space.Box
	states int
}

func (t trimmed) Bounds() space.Box { return t.cells.Bounds().Intersect(t.box) }

func (t trimmed) Chunks() iter.Seq[*space.Grid] {
	return func(yield func(*space.Grid) bool) {
		for chunk := range t.cells.Chunks() {
			if chunk.Box().Intersect(t.box).Empty() {
				continue
			}
			kept := chunk.Crop(chunk.Box().Intersect(t.box))
			if int(kept.MaxState()) >= t.states {
				for at, state := range kept.Crop(kept.Box()).All() {
					if int(state) >= t.states {
						kept.Set(at, 0)
					}
				}
			}
			if !yield(kept) {
				return
			}
		}
	}
}
