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

// A reader is a [Family] that is also told the names of the states, or nil. The key states then has their number.
type reader func(keys *settings.Table, dims int, stateNames []string) Rule

var registry = struct {
	sync.RWMutex
	readers map[string]reader
}{readers: map[string]reader{}}

func init() {
	Register("count", readCount)
	Register("hensel", readHensel)
	Register("map", readMap)
	Register("wolfram", readWolfram)
	register("table", readTable)
	register("formula", readFormula)
	register("block", readMargolus)
	register("weighted", readWeighted)
	register("golly", readFileRule)
	register("history", history.read)
	register("super", super.read)
	register("lenia", readLenia)
}

// laterKinds came after programs could register their own, so such a program's family takes their place.
var laterKinds = map[string]bool{
	"formula": true, "block": true, "weighted": true, "golly": true, "history": true, "super": true, "lenia": true,
}

// Register makes a family available as kind. It panics if the kind is taken.
func Register(kind string, family Family) {
	registry.Lock()
	if laterKinds[kind] {
		delete(laterKinds, kind)
		delete(registry.readers, kind)
	}
	registry.Unlock()
	register(kind, func(keys *settings.Table, dims int, _ []string) Rule { return family(keys, dims) })
}

func register(kind string, read reader) {
	registry.Lock()
	defer registry.Unlock()
	if registry.readers[kind] != nil {
		panic("rules: kind " + kind + " is registered twice")
	}
	registry.readers[kind] = read
}

// readerFor returns the reader of the kind that the keys name or imply.
func readerFor(keys *settings.Table) reader {
	implied := "count"
	switch given := keys.Clone(); {
	case given.Has("next"):
		implied = "formula"
	case given.Has("moves"):
		implied = "block"
	case given.Has("mu"), given.Has("sigma"):
		implied = "lenia"
	}
	registry.RLock()
	defer registry.RUnlock()
	return registry.readers[keys.Word("kind", implied, slices.Sorted(maps.Keys(registry.readers))...)]
}

// New makes the rule that the keys of a [rule] table describe.
// A fault in them is a *[settings.Error].
func New(keys *settings.Table, dims int) (Rule, error) {
	if err := checkDims(dims); err != nil {
		return nil, err
	}
	named := keys.Clone()
	names := takeStateNames(named)
	rule, err := build(named, dims, names)
	if _, isList := keys.Clone().Get("states").(settings.List); err != nil && isList {
		// A family of another program's may read that list itself.
		if own, ownErr := build(keys.Clone(), dims, nil); ownErr == nil {
			return own, nil
		}
	}
	return rule, err
}

func build(keys *settings.Table, dims int, names []string) (Rule, error) {
	read := readerFor(keys)
	if keys.Has("notation") { // asking also lets a slip for this key be recognized
		keys.Fail("notation", "is for rules.Parse; rules.New takes the keys that it stands for")
	}
	if keys.Failed() {
		return nil, keys.Err()
	}
	rule := read(keys, dims, names)
	if !keys.Failed() {
		checkMade(rule, keys, dims)
	}
	if names != nil {
		checkStateNames(rule, keys, names)
	}
	if err := keys.Err(); err != nil {
		return nil, err
	}
	return WithStateNames(keepingSettings(rule, keys), names), nil
}

// DimensionsOf is [Dimensions] for the keys of a [rule] table.
func DimensionsOf(keys *settings.Table) int {
	keys = keys.Clone()
	if offsets := keys.List("offsets"); len(offsets) > 0 {
		first, _ := offsets[0].(settings.List)
		return min(len(first), maxDims)
	}
	switch kind := settings.Fold(keys.Text("kind", "")); {
	case kind == "wolfram":
		return 1
	case kind == "history", kind == "super":
		return markedDimensions(keys)
	case kind == "block", kind == "" && keys.Has("moves"):
		return blockDimensions(keys)
	}
	return 0
}

// checkMade records a fault if a family has made a rule that no engine could run.
func checkMade(rule Rule, keys *settings.Table, dims int) {
	switch {
	case rule == nil:
		keys.Fail("kind", "this family made no rule")
	case rule.States() < 2 || rule.States() > maxStates:
		keys.Fail("kind", "this family made a rule of %d states; 2 to %d are possible", rule.States(), maxStates)
	case rule.Reach() < 0 || rule.Reach() > MaxRadius(dims):
		keys.Fail("kind", "this family made a rule that reaches %d cells; the limit in %dD is %d",
			rule.Reach(), dims, MaxRadius(dims))
	}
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

func readStates(keys *settings.Table) int { return int(keys.Int("states", 2, 2, maxStates)) }

func kindTable(kind string) *settings.Table {
	return new(settings.Table).Set("kind", settings.Text(kind))
}
