// Command gen writes the AVX2 gates of package kernel. It has its own module, so that avo never reaches users.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	logic("andAVX2", "a[i] & b[i]", build.VPAND)
	logic("orAVX2", "a[i] | b[i]", build.VPOR)
	logic("xorAVX2", "a[i] ^ b[i]", build.VPXOR)
	logic("andNotAVX2", "a[i] &^ b[i]", build.VPANDN)
	shift("shiftLeftAVX2", "a[i] << by", build.VPSLLQ)
	shift("shiftRightAVX2", "a[i] >> by", build.VPSRLQ)
	enter()
	build.Generate()
}

func begin(name, signature, doc string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
	build.Doc(name + " " + doc)
}

func base(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }

// eachVector emits the loop over dst, eight words a turn.
func eachVector(compute func(at func(reg.Register) operand.Mem, result reg.VecVirtual)) {
	dst, length, index := base("dst"), build.Load(build.Param("dst").Len(), build.GP64()), build.GP64()
	build.XORQ(index, index)
	build.Label("loop")
	for half := range 2 {
		at := func(array reg.Register) operand.Mem {
			return operand.Mem{Base: array, Index: index, Scale: 8, Disp: 32 * half}
		}
		result := build.YMM()
		compute(at, result)
		build.VMOVDQU(result, at(dst))
	}
	build.ADDQ(operand.Imm(8), index)
	build.CMPQ(index, length)
	build.JLT(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
}

func logic(name, meaning string, op func(x, y, result operand.Op)) {
	begin(name, "func(dst, a, b []uint64)", "sets dst[i] = "+meaning+".")
	a, b := base("a"), base("b")
	eachVector(func(at func(reg.Register) operand.Mem, result reg.VecVirtual) {
		build.VMOVDQU(at(b), result)
		op(at(a), result, result)
	})
}

func shift(name, meaning string, op func(...operand.Op)) {
	begin(name, "func(dst, a []uint64, by uint64)", "sets dst[i] = "+meaning+".")
	a, by := base("a"), build.XMM()
	build.VMOVQ(build.Load(build.Param("by"), build.GP64()), by)
	eachVector(func(at func(reg.Register) operand.Mem, result reg.VecVirtual) {
		build.VMOVDQU(at(a), result)
		op(by, result, result)
	})
}

// enter emits a jump, so the compiled code returns straight to Go's wrapper.
func enter() {
	begin("enter", "func(code *byte, call *byte)", "runs compiled code with call in DI.")
	build.Load(build.Param("call"), reg.RDI)
	build.Load(build.Param("code"), reg.RAX)
	build.Instruction(&ir.Instruction{
		Opcode:     "JMP",
		Operands:   []operand.Op{reg.RAX},
		Inputs:     []operand.Op{reg.RAX, reg.RDI},
		IsTerminal: true,
	})
}
