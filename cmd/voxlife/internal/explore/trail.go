package explore

import (
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
)

const (
	longestTrail = 200
	// mostKeptCells bounds the box of a seed that a trail keeps. A larger one is replaced by a soup.
	mostKeptCells = 1 << 20
)

// A Trail is the rules that have been tried, each with its world and seed, and a place among them.
// The zero Trail is ready for use.
type Trail struct {
	configs []*configs.Config
	place   int
}

// Visit notes what is open now. Under the rule that the trail is at, it only brings that up to date.
// Another rule goes at the end, so that going back and then elsewhere forgets nothing.
func (t *Trail) Visit(config *configs.Config) {
	kept := *config
	if kept.Cells != nil && !kept.HasRecipe() && kept.Cells.Bounds().Volume() > mostKeptCells {
		kept.Cells = kept.Soup.In(kept.Topology)
		kept.Generation = 0
	}
	if len(t.configs) > 0 && haveSameRule(t.configs[t.place], config) {
		t.configs[t.place] = &kept
		return
	}
	if t.Peek(1) != nil { // Back is to lead to the rule that this one came from
		t.configs = append(t.configs, t.configs[t.place])
	}
	t.configs = append(t.configs, &kept)
	t.configs = t.configs[max(0, len(t.configs)-longestTrail):]
	t.place = len(t.configs) - 1
}

// Peek returns what lies so many places on, or back if that is negative. It is nil past either end.
func (t *Trail) Peek(places int) *configs.Config {
	if at := t.place + places; at >= 0 && at < len(t.configs) {
		return t.configs[at]
	}
	return nil
}

// Walk moves by so many places, which [Trail.Peek] must have found something at.
func (t *Trail) Walk(places int) { t.place += places }

// haveSameRule reports whether two configs have the same rule, in the same dimension.
func haveSameRule(a, b *configs.Config) bool {
	return a.Topology.Dims() == b.Topology.Dims() && rules.Equal(a.Rule, b.Rule)
}
