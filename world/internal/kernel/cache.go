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

// ForRules returns the kernels of a pair of rules that [circuit.For] accepts.
func ForRules(pair [2]rules.Rule, layout circuit.Layout) (kernels [2]*Kernel, err error) {
	cache.Lock()
	defer cache.Unlock()
	for i, rule := range pair {
		count, _ := circuit.For(rule)
		key := cacheKey{count.Settings().TOML(), os.Getenv("VOXLIFE_KERNEL"), layout}
		if kernels[i] = cache.kernels[key]; kernels[i] != nil {
			continue
		}
		if kernels[i], err = Load(circuit.Compile(count, layout)); err != nil {
			return kernels, err
		}
		if len(cache.kernels) >= cacheSize {
			clear(cache.kernels)
		}
		cache.kernels[key] = kernels[i]
	}
	return kernels, nil
}
