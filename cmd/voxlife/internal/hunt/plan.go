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
)

// A Plan is what a search or survey is to do. Shards of one have equal plans.
type Plan struct {
	// Kind is [KindSearch] or [KindSurvey].
	Kind string `json:"kind"`
	// Configs has the rule of a search, or each rule of a survey, as TOML.
	Configs []string     `json:"configs"`
	Series  census.Soups `json:"series"`
	// Soups is how many to run, for each rule. In a survey the first Seeds of them judge its behavior.
	Soups int64 `json:"soups"`
	Seeds int64 `json:"seeds,omitempty"`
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

// sameWork is true also of a search that has been asked for more or fewer soups.
func (p Plan) sameWork(other Plan) bool {
	if p.Kind == KindSearch {
		p.Soups = other.Soups
	}
	return p.text() == other.text()
}

// DefaultDir names a folder after the plan, so that the same command finds it again.
func (p Plan) DefaultDir(shard Shard) string {
	if p.Kind == KindSearch {
		p.Soups = 0
	}
	dir := fmt.Sprintf("%s-%08x", p.Kind, crc32.ChecksumIEEE([]byte(p.text())))
	if shard != Whole {
		dir += fmt.Sprintf("-%d-of-%d", shard.Index, shard.Count)
	}
	return dir
}
