package kernel

import (
	"errors"
	"reflect"
	"sync"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/circuit"
)

// A Cache spares the many small worlds of a search the milliseconds of compiling.
type Cache[Key comparable, Value any] struct {
	mutex   sync.Mutex
	entries map[Key]func() (Value, error)
}

const cacheSize = 64

// Get calls create once for a key, however many goroutines ask at once, and makes none wait for another key.
func (c *Cache[Key, Value]) Get(key Key, create func() (Value, error)) (Value, error) {
	c.mutex.Lock()
	entry := c.entries[key]
	if entry == nil {
		if c.entries == nil || len(c.entries) >= cacheSize {
			c.entries = map[Key]func() (Value, error){}
		}
		entry = sync.OnceValues(create)
		c.entries[key] = entry
	}
	c.mutex.Unlock()
	return entry()
}

type logicKey struct {
	settings string
	dims     int
	options  circuit.Options
}

// A ruleKey names a rule that is a pointer. Spelling its settings would take longer than the life of many a soup.
type ruleKey struct {
	rule    rules.Rule
	dims    int
	options circuit.Options
}

type kernelKey struct {
	logic   *circuit.Logic
	backend string
	layout  circuit.Layout
}

var (
	logics  Cache[logicKey, *circuit.Logic]
	byRule  Cache[ruleKey, *circuit.Logic]
	kernels Cache[kernelKey, *Kernel]
)

// LogicFor returns a rule's logic, or says why it has none.
func LogicFor(rule rules.Rule, dims int, options circuit.Options) (*circuit.Logic, error) {
	bySettings := func() (*circuit.Logic, error) { return logicBySettings(rule, dims, options) }
	if reflect.TypeOf(rule).Kind() != reflect.Pointer {
		return bySettings()
	}
	return byRule.Get(ruleKey{rule, dims, options}, bySettings)
}

func logicBySettings(rule rules.Rule, dims int, options circuit.Options) (*circuit.Logic, error) {
	lowered, isLowered := rules.As[rules.Lowered](rule)
	_, isTable := rules.As[rules.Tabular](rule)
	counting, isCount := rules.As[rules.Counting](rule)
	switch {
	case isLowered && lowered.Graph() == nil:
		return nil, errors.New("the rule has too many cases for a circuit")
	case isLowered:
	case isCount:
		rule = counting.AsCount() // whose settings say all that the logic depends on
	case !isTable:
		return nil, errors.New("the rule's family steps its own cells, and gives no graph to compile")
	}
	return logics.Get(logicKey{rule.Settings().TOML(), dims, options}, func() (*circuit.Logic, error) {
		return circuit.NewLogic(rules.GraphOf(rule), options)
	})
}

// For returns the kernel that steps tiles of a layout by some logic.
func For(logic *circuit.Logic, layout circuit.Layout) (*Kernel, error) {
	return kernels.Get(kernelKey{logic, Forced(), layout}, func() (*Kernel, error) {
		return load(circuit.Compile(logic, layout))
	})
}
