// Package hunt runs searches, surveys and sweeps in a folder, so that they can be
// stopped, resumed, split into shards and merged.
//
// All progress is in one ledger file that is replaced whole, so a kill can lose
// only work that is then done again, and can count nothing twice. One process at a time has a folder.
package hunt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// lockName is an empty file that stays in the folder: were it removed, two processes could each lock their own.
	lockName  = ".lock"
	saveEvery = time.Second
)

// Limits bound the work of a ledger, and change no result. Only a sweep heeds the engine and the device.
type Limits world.Options

// A Ledger is a plan and what has been done of it.
type Ledger struct {
	contents
	// Notes tell of what the user should know about the folder.
	Notes []string

	dir    string
	limits Limits
	budget *census.Budget
	lock   *flock.Flock
	saved  time.Time
}

// Open starts a plan in a folder, or takes it up where it was left. It holds the folder until [Ledger.Close].
// If it refuses, the ledger that is there is unchanged.
func Open(dir string, plan Plan, shard Shard, limits Limits) (*Ledger, error) {
	l := &Ledger{dir: dir, limits: limits, budget: census.NewBudget(limits.Threads, limits.MaxMemory)}
	l.contents = contents{Plan: plan, Shard: shard, Census: census.Tally{Objects: []census.Entry{}}}
	if err := limits.checkLedger(l.bytes()); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder %s: %w", dir, cmp.Or(errors.Unwrap(err), err))
	}
	if err := l.takeLock(); err != nil {
		return nil, err
	}
	err := l.resume()
	if err == nil {
		err = l.save()
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// takeLock keeps other processes out of the folder. The system lets go of the lock when its holder is killed.
func (l *Ledger) takeLock() error {
	l.lock = flock.New(filepath.Join(l.dir, lockName), flock.SetPermissions(0o666))
	locked, err := l.lock.TryLock()
	switch {
	case err != nil: // some clusters' file systems have no locks
		l.Notes = append(l.Notes, fmt.Sprintf("%s cannot be locked (%v), so run only one command in it", l.dir, err))
	case !locked:
		return fmt.Errorf("%s is in use by another search, survey, sweep or merge; "+
			"wait for it, or choose another folder with -o (each shard needs its own)", l.dir)
	}
	return nil
}

// resume takes over the progress that the folder has, if it is of the same plan.
func (l *Ledger) resume() error {
	old, err := read(l.dir, l.limits)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case old.Plan.work() != l.Plan.work() || old.Shard != l.Shard:
		return fmt.Errorf("%s holds a different %s, or another shard; choose another folder with -o",
			l.dir, old.Plan.Kind)
	case old.Census.Soups > l.Shard.size(l.Plan.Soups):
		return fmt.Errorf("%s already holds %d soups, more than are asked for; choose another folder with -o",
			l.dir, old.Census.Soups)
	case len(old.Runs) > 0 && int64(old.Runs[len(old.Runs)-1].Index) >= l.Plan.runs():
		return fmt.Errorf("%s already holds more seeds than are asked for; choose another folder with -o", l.dir)
	}
	l.Census = old.Census
	l.Rules = old.Rules
	l.Runs = old.Runs
	l.Notes = append(l.Notes, old.notes(l.dir)...)
	return nil
}

// Close lets another process have the folder.
func (l *Ledger) Close() {
	_ = l.lock.Close() // at worst the lock lasts until the process ends
}

// Dir returns the folder.
func (l *Ledger) Dir() string { return l.dir }

// Progress returns how many soups, rules or runs of the shard are done, and how many it has.
func (c *contents) Progress() (done, total int64) {
	switch c.Plan.Kind {
	case KindSearch:
		return c.Census.Soups, c.Shard.size(c.Plan.Soups)
	case KindSweep:
		return int64(len(c.Runs)), c.Shard.size(c.Plan.runs())
	}
	return int64(len(c.Rules)), c.Shard.size(int64(len(c.Plan.Configs)))
}

func (l *Ledger) save() error {
	l.saved = time.Now()
	return l.write(l.dir)
}

// progressed is called when results have been added.
func (l *Ledger) progressed() error {
	if err := l.limits.checkLedger(l.bytes()); err != nil {
		return err
	}
	if time.Since(l.saved) < saveEvery {
		return nil
	}
	return l.save()
}

// Finish saves the ledger, and writes the files that follow from it, with their ships marked by a catalog.
func (l *Ledger) Finish(known *catalog.Catalog) error {
	if err := l.save(); err != nil {
		return err
	}
	switch l.Plan.Kind {
	case KindSearch:
		return l.writeFindings(known)
	case KindSweep:
		return l.writeSweep()
	}
	return l.writeSurvey(known)
}

// Config returns the config of the plan's rule of that index.
func (c *contents) Config(index int) (*configs.Config, error) {
	return configs.Load("-", configs.Overrides{Stdin: strings.NewReader(c.Plan.Configs[index])})
}

// textCopies is how many times over a ledger's text is in memory while it is saved.
const textCopies = 5

// bytes returns about the memory that a ledger takes, while it is being saved.
func (c *contents) bytes() int64 {
	const entryText = 300 // with no code
	const runText, valueText = 50, 20
	text := 0
	for _, config := range c.Plan.Configs {
		text += len(config)
	}
	for _, entry := range c.Census.Objects {
		text += entryText + len(entry.Code)
	}
	for _, result := range c.Rules {
		text += entryText
		for _, ship := range result.Ships {
			text += entryText + len(ship.Code)
		}
	}
	text += entryText * len(c.Census.Growth)
	if c.Plan.Sweep != nil { // all of its runs, so that one too large is refused before it starts
		_, runs := c.Progress()
		text += int(runs) * (runText + valueText*len(c.Plan.Sweep.Measures))
	}
	return textCopies * int64(text)
}

// checkLedger says why a ledger of so many bytes does not fit. It has the
// eighth of the limit that a budget leaves, or a part of the program's fixed overhead.
func (limits Limits) checkLedger(bytes int64) error {
	const share, alwaysFits = 8, 40 << 20
	if bytes <= alwaysFits {
		return nil
	}
	return space.CheckMemory("work with a ledger this large", share*float64(bytes), limits.MaxMemory)
}

// CheckRules says why a plan could not hold n rules that are each about as long as config, before they are made.
func (limits Limits) CheckRules(n int, config string) error {
	return limits.checkLedger(textCopies * int64(n) * int64(len(config)))
}
