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

// For returns the kernel of a uniform rule that [circuit.For] or [circuit.ForTable] accepts.
func For(rule rules.Rule, layout circuit.Layout) (*Kernel, error) {
	count, isCount := circuit.For(rule)
	if isCount {
		rule = count // whose settings say all that the circuit depends on
	}
	key := cacheKey{rule.Settings().TOML(), os.Getenv("VOXLIFE_KERNEL"), layout}
	cache.Lock()
	defer cache.Unlock()
	if kernel := cache.kernels[key]; kernel != nil {
		return kernel, nil
	}
	var program *circuit.Program
	if isCount {
		program = circuit.Compile(count, layout)
	} else {
		table, _ := circuit.ForTable(rule)
		program = circuit.CompileTable(table, layout)
	}
	kernel, err := Load(program)
	if err != nil {
		return nil, err
	}
	if len(cache.kernels) >= cacheSize {
		clear(cache.kernels)
	}
	cache.kernels[key] = kernel
	return kernel, nil
}
