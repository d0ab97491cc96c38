package rules

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/voxlife/voxlife/rules/settings"
)

// A Family makes a rule for a world of dims dimensions from the keys of a [rule]
// table. It reports a bad key through keys, whose readers and Fail method record
// the fault; the rule that it returns then is not used, and may be nil. It should
// ask for all of its keys even after a fault, since any other is reported as unknown.
type Family func(keys *settings.Table, dims int) Rule

var registry = struct {
	sync.RWMutex
	families map[string]Family
}{families: map[string]Family{}}

func init() {
	Register("count", readCount)
	Register("table", readTable)
	Register("hensel", readHensel)
	Register("map", readMap)
	Register("wolfram", readWolfram)
}

// Register makes a family available as kind. It panics if the kind is taken.
func Register(kind string, family Family) {
	registry.Lock()
	defer registry.Unlock()
	if registry.families[kind] != nil {
		panic("rules: kind " + kind + " is registered twice")
	}
	registry.families[kind] = family
}

// New makes the rule that the keys of a [rule] table describe.
// A fault in them is a *[settings.Error].
func New(keys *settings.Table, dims int) (Rule, error) {
	if err := checkDims(dims); err != nil {
		return nil, err
	}
	keys = keys.Clone()
	registry.RLock()
	family := registry.families[keys.Word("kind", "count", slices.Sorted(maps.Keys(registry.families))...)]
	registry.RUnlock()
	if keys.Has("notation") { // asking also lets a slip for this key be recognized
		keys.Fail("notation", "is for rules.Parse; rules.New takes the keys that it stands for")
	}
	if keys.Failed() {
		return nil, keys.Err()
	}
	rule := family(keys, dims)
	if !keys.Failed() {
		switch {
		case rule == nil:
			keys.Fail("kind", "this family made no rule")
		case rule.States() < 2 || rule.States() > 256:
			keys.Fail("kind", "this family made a rule of %d states; 2 to 256 are possible", rule.States())
		case rule.Reach() < 0 || rule.Reach() > MaxRadius(dims):
			keys.Fail("kind", "this family made a rule that reaches %d cells; the limit in %dD is %d",
				rule.Reach(), dims, MaxRadius(dims))
		}
	}
	if err := keys.Err(); err != nil {
		return nil, err
	}
	return keepingSettings(rule, keys), nil
}

func checkDims(dims int) error {
	if dims < 1 || dims > maxDims {
		return fmt.Errorf("a rule is for 1 to %d dimensions, not %d", maxDims, dims)
	}
	return nil
}

// allowKeys makes keys known that a family cannot read because of an earlier fault.
func allowKeys(keys *settings.Table, names ...string) {
	for _, name := range names {
		keys.Get(name)
	}
}

func readStates(keys *settings.Table) int { return int(keys.Int("states", 2, 2, 256)) }

func kindTable(kind string) *settings.Table {
	return new(settings.Table).Set("kind", settings.Text(kind))
}
