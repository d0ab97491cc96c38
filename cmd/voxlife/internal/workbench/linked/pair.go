package linked

import (
	"context"
	"errors"
	"reflect"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A Pair is two worlds side by side, from one seed, at one generation, and through one camera.
//
// The one with the focus leads: it takes the user's commands, and the other is stepped to wherever it has got to.
// A running leader waits when it is too far ahead, so the pair goes at the speed of the slower.
type Pair struct {
	leader, follower *side
	// view is the one that both had at the last update. It is nil until the twin's camera has been fitted.
	view *view.View
	twin *document.Document
	// keepingUp says that the follower is on its way, and unreachable is a generation that it failed to reach.
	keepingUp   bool
	unreachable int64
}

// A side is one of the worlds, and what it was when it was last looked at.
type side struct {
	document *document.Document
	seen     document.State
	// sharedWork is its work as the pair began, all of which the other has too.
	sharedWork int64
}

// NewPair starts a document again from the seed of its twin, in a topology of its own, and links the two.
func NewPair(d *document.Document, topology space.Topology, twin *document.Document) *Pair {
	p := &Pair{
		leader:      &side{d, d.State(), d.State().Work},
		follower:    &side{twin, twin.State(), twin.State().Work},
		twin:        twin,
		unreachable: -1,
	}
	p.leader.seen.Topology = topology
	outlined := d.State().View
	outlined.Outline = twin.State().View.Outline
	d.Do(document.SetView{View: outlined})
	d.Do(document.StartFrom{Seed: twin.State().Origin, Topology: topology})
	return p
}

// Documents returns the one that last had the focus, and the other.
func (p *Pair) Documents() (leader, follower *document.Document) {
	return p.leader.document, p.follower.document
}

// HasOwnWork reports whether one of the two may have been edited since the pair began.
func (p *Pair) HasOwnWork(d *document.Document) bool {
	s := p.leader
	if d != s.document {
		s = p.follower
	}
	return d.State().Work != s.sharedWork || d.State().Changing
}

// IsWhole reports whether both worlds are still on show, and can still be compared.
func (p *Pair) IsWhole(grid *viewport.Grid) bool {
	a, b := p.Documents()
	return grid.IsShown(a) && grid.IsShown(b) && a.State().Topology.Dims() == b.State().Topology.Dims()
}

// End lets each world go its own way.
func (p *Pair) End() { p.leader.document.Do(document.RunUntil{}) }

// Update brings each world of a whole pair into line with what has happened to the other.
func (p *Pair) Update(focused *document.Document) {
	if focused == p.follower.document {
		p.swap()
	}
	p.linkViews()
	p.leader.linkSeed(p.follower.document)
	p.follower.linkSeed(p.leader.document)
	p.linkGenerations()
}

func (p *Pair) swap() {
	wasRunning := p.leader.document.State().Running
	p.leader.document.Do(document.RunUntil{})
	p.leader.document.Do(document.Run{On: false})
	p.leader, p.follower = p.follower, p.leader
	p.leader.document.Do(document.Run{On: wasRunning})
}

// linkViews gives both worlds the view of whichever has changed its own. They begin with the leader's,
// but through the twin's camera, since the other world may not yet have its new size.
func (p *Pair) linkViews() {
	a, b := p.Documents()
	views := []view.View{a.State().View, b.State().View}
	if p.view == nil {
		views = views[:1]
		views[0].Camera = p.twin.State().View.Camera
	}
	for _, changed := range views {
		if isFitted := changed.Span > 0; isFitted && !reflect.DeepEqual(&changed, p.view) {
			p.view = &changed
			a.Do(document.SetView{View: changed})
			b.Do(document.SetView{View: changed})
			return
		}
	}
}

// linkSeed starts a world again when its rule or topology changes, and the other world whenever this one starts again.
func (s *side) linkSeed(other *document.Document) {
	before, now := s.seen, s.document.State()
	if now.Version() == before.Version() || now.Tuning || now.Changing {
		return
	}
	s.seen = now
	switch {
	case now.Restarts != before.Restarts:
		other.Do(document.StartFrom{Seed: now.Origin})
	case now.Topology != before.Topology || !rules.Equal(now.Rule, before.Rule):
		s.document.Do(document.Reset{})
	}
}

func (p *Pair) linkGenerations() {
	// leadSeconds is how far a running leader may be ahead. Less would hold it up, since each step waits for a frame.
	const leadSeconds = 1.0 / 8
	leader, follower := p.Documents()
	ahead, behind := leader.State(), follower.State()
	lead := 1 + int64(leadSeconds*max(ahead.View.Speed, ahead.Rate))
	leader.Do(document.RunUntil{Generation: behind.Generation + lead})

	goal := max(ahead.Generation, behind.First)
	if p.keepingUp || goal == behind.Generation || goal == p.unreachable {
		return
	}
	p.keepingUp = true
	follower.Do(document.KeepUp{Generation: goal, Done: func(err error) {
		p.keepingUp = false
		if err != nil && !errors.Is(err, context.Canceled) {
			p.unreachable = goal
			leader.Do(document.Stop{})
		}
	}})
}
