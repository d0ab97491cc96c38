// Package hunt runs searches and surveys in a folder, so that they can be
// stopped, resumed, split into shards and merged.
//
// All progress is in one ledger file that is replaced whole, so a kill can lose
// only work that is then done again, and can count nothing twice.
package hunt

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns/census"
)

const (
	ledgerName    = "ledger.json"
	ledgerVersion = 1
	saveEvery     = time.Second
)

// A Plan is what a search or survey is to do. Shards of one have equal plans.
type Plan struct {
	// Kind is "search" or "survey".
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

// A Ledger is a plan and what has been done of it.
type Ledger struct {
	Version int   `json:"version"`
	Plan    Plan  `json:"plan"`
	Shard   Shard `json:"shard"`
	// Census is a search's tally, of the first soups of its shard.
	Census census.Tally `json:"census"`
	// Rules is a survey's results, in the order of the plan.
	Rules []Result `json:"rules,omitempty"`

	dir   string
	saved time.Time
}

func (p Plan) text() string {
	text, _ := json.Marshal(p) // it has nothing that could fail
	return string(text)
}

// sameWork is true also of a search that has been asked for more or fewer soups.
func (p Plan) sameWork(other Plan) bool {
	if p.Kind == "search" {
		p.Soups = other.Soups
	}
	return p.text() == other.text()
}

// DefaultDir names a folder after the plan, so that the same command finds it again.
func (p Plan) DefaultDir(shard Shard) string {
	if p.Kind == "search" {
		p.Soups = 0
	}
	dir := fmt.Sprintf("%s-%08x", p.Kind, crc32.ChecksumIEEE([]byte(p.text())))
	if shard != Whole {
		dir += fmt.Sprintf("-%d-of-%d", shard.Index, shard.Count)
	}
	return dir
}

func read(dir string) (*Ledger, error) {
	path := filepath.Join(dir, ledgerName)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	l := &Ledger{dir: dir}
	if err := json.Unmarshal(text, l); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if l.Version != ledgerVersion {
		return nil, fmt.Errorf("%s has format version %d, and this Voxlife reads version %d", path, l.Version, ledgerVersion)
	}
	stray := slices.ContainsFunc(l.Rules, func(r Result) bool { return r.Index < 0 || r.Index >= len(l.Plan.Configs) })
	if stray || len(l.Plan.Configs) == 0 || l.Plan.Series.Check() != nil || l.Shard.Index < 1 || l.Shard.Index > l.Shard.Count {
		return nil, fmt.Errorf("%s is damaged: its plan does not hold together", path)
	}
	return l, nil
}

// Open starts a plan in a folder, or takes it up where it was left.
func Open(dir string, plan Plan, shard Shard) (*Ledger, error) {
	l, err := read(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		l = &Ledger{Version: ledgerVersion, Shard: shard, Census: census.Tally{Objects: []census.Entry{}}, dir: dir}
	case err != nil:
		return nil, err
	case !l.Plan.sameWork(plan) || l.Shard != shard:
		return nil, fmt.Errorf("%s holds a different %s, or another shard; choose another folder with -o", dir, l.Plan.Kind)
	case l.Census.Soups > shard.size(plan.Soups):
		return nil, fmt.Errorf("%s already holds %d soups, more than are asked for; choose another folder with -o", dir, l.Census.Soups)
	}
	if l.Plan = plan; os.MkdirAll(dir, 0o777) != nil {
		return nil, fmt.Errorf("cannot make the folder %s", dir)
	}
	return l, l.save()
}

// Dir returns the folder.
func (l *Ledger) Dir() string { return l.dir }

// Progress returns how many soups or rules of the shard are done, and how many it has.
func (l *Ledger) Progress() (done, total int64) {
	if l.Plan.Kind == "search" {
		return l.Census.Soups, l.Shard.size(l.Plan.Soups)
	}
	return int64(len(l.Rules)), l.Shard.size(int64(len(l.Plan.Configs)))
}

func writeJSON[T *Ledger | Report](path string, value T) error {
	text, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return output.WriteText(path, string(text)+"\n")
}

func (l *Ledger) save() error {
	l.saved = time.Now()
	return writeJSON(filepath.Join(l.dir, ledgerName), l)
}

func (l *Ledger) saveIfDue() error {
	if time.Since(l.saved) < saveEvery {
		return nil
	}
	return l.save()
}

// Finish saves the ledger, and writes the files that follow from it.
func (l *Ledger) Finish() error {
	if err := l.save(); err != nil {
		return err
	}
	if l.Plan.Kind == "search" {
		return l.writeObjects()
	}
	return l.writeGallery()
}

func (l *Ledger) config(i int) (*configs.Config, error) {
	return configs.Load("-", configs.Overrides{Stdin: strings.NewReader(l.Plan.Configs[i])})
}

// Merge joins the finished shards of one plan, all of them, into a folder. Call [Ledger.Finish] on the result.
func Merge(dir string, shards []string) (*Ledger, error) {
	var ledgers []*Ledger
	for _, shard := range shards {
		l, err := read(shard)
		if err != nil {
			return nil, err
		}
		ledgers = append(ledgers, l)
		done, total := l.Progress()
		switch first := ledgers[0]; {
		case l.Plan.text() != first.Plan.text() || l.Shard.Count != first.Shard.Count:
			return nil, fmt.Errorf("%s and %s are shards of different %s runs", first.dir, shard, first.Plan.Kind)
		case slices.IndexFunc(ledgers, func(other *Ledger) bool { return other.Shard == l.Shard }) < len(ledgers)-1:
			return nil, fmt.Errorf("shard %d/%d is given twice", l.Shard.Index, l.Shard.Count)
		case done < total:
			return nil, fmt.Errorf("%s has done %d of its %d; run its command again to finish it", shard, done, total)
		}
	}
	if count := ledgers[0].Shard.Count; int64(len(ledgers)) < count {
		return nil, fmt.Errorf("there are %d shards, and only %d are given", count, len(ledgers))
	}
	merged, err := Open(dir, ledgers[0].Plan, Whole)
	if err != nil {
		return nil, err
	}
	merged.Census, merged.Rules = census.Tally{}, nil
	for _, l := range ledgers {
		merged.Census.Add(l.Census)
		merged.addResults(l.Rules...)
	}
	return merged, nil
}
