package kernel

import (
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/voxlife/voxlife/world/internal/circuit"
)

// A target is a vector instruction set.
type target struct{ registers, vectorBytes int }

var (
	avx2   = target{registers: 16, vectorBytes: 32}
	avx512 = target{registers: 32, vectorBytes: 64}
)

func (t target) load(program *circuit.Program) (*Kernel, error) {
	a := &assembler{evex: t == avx512, lookAhead: program.LookAhead, parameters: len(program.Parameters)}
	var layout Call
	for array, register := range arrayRegisters {
		a.loadPointer(register, unsafe.Offsetof(layout.arrays)+uintptr(array)*unsafe.Sizeof(layout.arrays[0]))
	}
	a.loadPointer(r12, unsafe.Offsetof(layout.temporaries))
	for i, register := range aheadRegisters {
		a.loadPointer(register, unsafe.Offsetof(layout.ahead)+8*uintptr(i))
	}
	// A shortened loop starts late, on arrays that start early.
	for _, register := range append(arrayRegisters[:], aheadRegisters[:]...) {
		a.subtract(register, unsafe.Offsetof(layout.skipped))
	}
	spills := 0
	for _, pass := range t.adapt(program.Passes) {
		spills = max(spills, t.emitPass(a, pass))
	}
	a.leave()
	code, err := makeExecutable(a.code)
	if err != nil {
		return nil, err
	}
	return &Kernel{program: program, temporaries: spills * circuit.VectorWords, run: func(call *Call) {
		enter(&code.bytes[0], (*byte)(unsafe.Pointer(call)))
		runtime.KeepAlive(code)
	}}, nil
}

// adapt rewrites passes for the instructions that only AVX-512 has.
func (t target) adapt(passes []circuit.Pass) []circuit.Pass {
	if t != avx512 {
		return passes
	}
	var adapted []circuit.Pass
	for _, pass := range circuit.Chain(passes) {
		if cpu.X86.HasAVX512VBMI2 {
			pass = pass.Funnels()
		}
		adapted = append(adapted, pass.Fuse())
	}
	return adapted
}

// emitPass writes one loop, and returns how many vectors it spills.
// The last registers hold what outlives a turn of it: the folds, and then the carried wires.
func (t target) emitPass(a *assembler, pass circuit.Pass) (spills int) {
	var layout Call
	folds, carried := pass.Folds, pass.Carried()
	free := t.registers - len(folds) - len(carried)
	turn := func(pass circuit.Pass, folds, carried []circuit.Wire) {
		pass.Folds = slices.Concat(folds, carried)
		e := newEmitter(a, pass, free)
		for i, wire := range carried {
			e.carries[wire] = operand{register: t.registers - 1 - i}
		}
		e.emitAll()
		for i, wire := range folds {
			a.vector(opOr, free+i, free+i, e.find(wire))
		}
		for _, wire := range carried {
			a.vector(opLoad, e.carries[wire].register, 0, e.find(wire))
		}
		spills = max(spills, len(e.spilled))
	}
	a.loadPointer(rax, unsafe.Offsetof(layout.skipped))
	for _, opening := range pass.Openings() {
		turn(opening, nil, opening.Folds)
	}
	for i := range folds {
		a.vector(opXor, free+i, free+i, operand{register: free + i})
	}
	a.loop(8*pass.Words, t.vectorBytes, func() { turn(pass, folds, carried) })
	for i := range folds {
		a.vector(opStore, free+i, 0, inCall(unsafe.Offsetof(layout.folds)+uintptr(i)*unsafe.Sizeof(vector{})))
	}
	return spills
}
