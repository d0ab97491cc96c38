package hunt

import (
	"encoding/json"
	"fmt"
	"hash/crc32"

	"github.com/voxlife/voxlife/patterns/census"
)

// The kinds of plan.
const (
	KindSearch = "search"
	KindSurvey = "survey"
	KindSweep  = "sweep"
)

// A Plan is what a search, survey or sweep is to do. Shards of one have equal plans.
type Plan struct {
	// Kind is [KindSearch], [KindSurvey] or [KindSweep].
	Kind string `json:"kind"`
	// Configs has, as TOML, the rule of a search, each rule of a survey, or a sweep's whole config at each size.
	Configs []string     `json:"configs"`
	Series  census.Soups `json:"series,omitzero"`
	// Soups is how many to run, for each rule. In a survey the first Seeds of them judge its behavior.
	// A sweep has no soups, and makes each of its runs with so many Seeds.
	Soups int64  `json:"soups"`
	Seeds int64  `json:"seeds,omitempty"`
	Sweep *Sweep `json:"sweep,omitempty"`
}

// A Shard is part Index, from 1, of Count.
type Shard struct {
	Index int64 `json:"index"`
	Count int64 `json:"count"`
}

// Whole is the shard that is all of the work.
var Whole = Shard{1, 1}

// size returns how many of total items are the shard's: every Count-th.
func (s Shard) size(total int64) int64 { return (total + s.Count - s.Index) / s.Count }

func (s Shard) item(n int64) int64 { return n*s.Count + s.Index - 1 }

// has reports whether an item is among the first n of the shard.
func (s Shard) has(item, n int64) bool {
	return item >= 0 && item%s.Count == s.Index-1 && item/s.Count < n
}

func (p Plan) text() string {
	text, _ := json.Marshal(p) // it has nothing that could fail
	return string(text)
}

// work returns the plan as text, without what may change when it is taken up again:
// the number of a search's soups, the number of a sweep's seeds, and what a sweep plots.
func (p Plan) work() string {
	switch p.Kind {
	case KindSearch:
		p.Soups = 0
	case KindSweep:
		p.Seeds = 0
		p.Sweep = new(*p.Sweep)
		p.Sweep.Plot = ""
	}
	return p.text()
}

// DefaultDir names a folder after the plan, so that the same command finds it again.
func (p Plan) DefaultDir(shard Shard) string {
	dir := fmt.Sprintf("%s-%08x", p.Kind, crc32.ChecksumIEEE([]byte(p.work())))
	if shard != Whole {
		dir += fmt.Sprintf("-%d-of-%d", shard.Index, shard.Count)
	}
	return dir
}

// runs returns how many a sweep has.
func (p Plan) runs() int64 { return p.Seeds * int64(p.Sweep.Points()) }
