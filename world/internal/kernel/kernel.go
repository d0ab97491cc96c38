// Package kernel runs the programs of package circuit as fast as the processor allows.
//
// On amd64 a program is compiled to AVX-512 or AVX2 machine code when it is
// loaded. Elsewhere, and where the system forbids making code, its gates run one
// at a time over strips of words: in AVX2 or NEON assembly, or in portable Go.
package kernel

import (
	"fmt"
	"os"
	"slices"
	"unsafe"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/world/internal/circuit"
)

type vector = [circuit.VectorWords]uint64

// A Call holds the arguments and working memory for running one kernel on one goroutine.
type Call struct {
	arrays [circuit.Arrays][]uint64
	// Machine code loads these as vectors.
	zero, ones vector
	folds      [circuit.Folds]vector
	// temporaries starts with the program's parameters, a vector for each.
	temporaries []uint64
	ahead       [3]*uint64
	skipped     int // in bytes

	// Scratch is the array that the program's passes share.
	Scratch []uint64
	program *circuit.Program
}

// A Kernel is a program made ready to run. Many goroutines may run it, each with its own [Call].
type Kernel struct {
	program     *circuit.Program
	run         func(*Call)
	temporaries int // in words, after the parameters
}

// A Backend is one way to run programs.
type Backend struct {
	Name string
	load func(*circuit.Program) (*Kernel, error)
}

// Backends lists the ways that this processor has, fastest first.
func Backends() []Backend {
	return append(nativeBackends(), Backend{"portable", portableGates.load})
}

// Forced returns the name of the backend that the environment asks for, or "".
func Forced() string { return os.Getenv("VOXLIFE_KERNEL") }

// load readies a program on the fastest backend that works, or on the one that VOXLIFE_KERNEL names.
func load(program *circuit.Program) (*Kernel, error) {
	forced := Forced()
	var others []string
	for _, backend := range Backends() {
		if forced != "" && forced != backend.Name {
			others = append(others, backend.Name)
			continue
		}
		if kernel, err := backend.load(program); err == nil {
			return kernel, nil
		}
	}
	return nil, fmt.Errorf("VOXLIFE_KERNEL must be one of %v on this machine", others)
}

// Aligned returns zeroed words that start on a cache line.
func Aligned(words int) []uint64 {
	const lineWords = 8
	wordsToLine := func(buffer []uint64) uintptr { return -uintptr(unsafe.Pointer(&buffer[0])) / 8 % lineWords }
	buffer := make([]uint64, words)
	if words == 0 || wordsToLine(buffer) == 0 {
		return buffer
	}
	buffer = make([]uint64, words+lineWords-1)
	return slices.Clip(buffer[wordsToLine(buffer):][:words])
}

// NewCall returns a call, whose arrays are yet to be set.
func (k *Kernel) NewCall() *Call {
	p := k.program
	call := &Call{
		Scratch:     Aligned(max(p.ScratchWords, 1)),
		temporaries: Aligned(len(p.Parameters)*circuit.VectorWords + k.temporaries),
		ones:        splat(^uint64(0)),
		program:     p,
	}
	copy(call.Scratch[p.ScratchWords-len(p.RowKeys):], p.RowKeys)
	for i, value := range p.Parameters {
		call.setParameter(i, value)
	}
	call.Set(circuit.Scratch, call.Scratch)
	call.Prefetch(call.Scratch, call.Scratch, call.Scratch)
	return call
}

// IsFor reports whether the call is one of a kernel's.
func (c *Call) IsFor(k *Kernel) bool { return c.program == k.program }

func splat(word uint64) vector { return vector{word, word, word, word, word, word, word, word} }

// Set gives the call one of its arrays. Kernels trust its length to suit the program's layout.
func (c *Call) Set(array circuit.Array, words []uint64) { c.arrays[array] = words }

func (c *Call) parameter(index int) uint64 { return c.temporaries[index*circuit.VectorWords] }

func (c *Call) setParameter(index int, value uint64) {
	if c.parameter(index) != value {
		*(*vector)(c.temporaries[index*circuit.VectorWords:]) = splat(value)
	}
}

// SetShifts gives [circuit.WestShift] and [circuit.EastShift].
func (c *Call) SetShifts(west, east int) {
	c.setParameter(circuit.WestShift, uint64(west))
	c.setParameter(circuit.EastShift, uint64(east))
}

// Locate says which generation is to be stepped, and where the first word of the tile starts.
// Only logic that has dice or fields needs it.
func (c *Call) Locate(origin [graph.MaxDims]int64, generation int64, fields *circuit.Fields) {
	c.program.SetDice(origin, generation, c.setParameter)
	fields.Fill(c.Scratch[c.program.FieldsAt:], origin, generation)
}

// Shorten makes every pass stop so many words early, a whole number of vectors, so that a call can step part of a tile.
func (c *Call) Shorten(words int) { c.skipped = 8 * words }

// Prefetch names tiles that will be needed soon. It is only a hint, which machine code takes during its last pass.
// They should be memory that is in use, since some processors are very slow to find that a page is not.
func (c *Call) Prefetch(a, b, d []uint64) { c.ahead = [3]*uint64{&a[0], &b[0], &d[0]} }

// RunUnwatched runs a program that has no folds.
func (k *Kernel) RunUnwatched(call *Call) { k.run(call) }

// Run runs the program, and returns its folds.
func (k *Kernel) Run(call *Call) (changed, occupied uint64) {
	k.run(call)
	or := func(v *vector) uint64 { return v[0] | v[1] | v[2] | v[3] | v[4] | v[5] | v[6] | v[7] }
	return or(&call.folds[circuit.Changed]), or(&call.folds[circuit.Occupied])
}
