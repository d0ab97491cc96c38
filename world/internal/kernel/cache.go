package kernel

import (
	"os"
	"sync"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/circuit"
)

type cacheKey struct {
	rule, backend string
	layout        circuit.Layout
}

// cache spares the many small worlds of a search the milliseconds of compiling.
var cache = struct {
	sync.Mutex
	kernels map[cacheKey]*Kernel
}{kernels: map[cacheKey]*Kernel{}}

const cacheSize = 64

// ForRules returns the kernels of a pair of rules that [circuit.For] or [circuit.ForTable] accepts.
func ForRules(pair [2]rules.Rule, layout circuit.Layout) (kernels [2]*Kernel, err error) {
	cache.Lock()
	defer cache.Unlock()
	for i, rule := range pair {
		key := cacheKey{rule.Settings().TOML(), os.Getenv("VOXLIFE_KERNEL"), layout}
		if kernels[i] = cache.kernels[key]; kernels[i] != nil {
			continue
		}
		if count, ok := circuit.For(rule); ok {
			kernels[i], err = Load(circuit.Compile(count, layout))
		} else {
			table, _ := circuit.ForTable(rule)
			kernels[i], err = Load(circuit.CompileTable(table, layout))
		}
		if err != nil {
			return kernels, err
		}
		if len(cache.kernels) >= cacheSize {
			clear(cache.kernels)
		}
		cache.kernels[key] = kernels[i]
	}
	return kernels, nil
}
