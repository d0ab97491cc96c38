package kernel

import "encoding/binary"

// General registers, by their numbers in machine code.
const (
	rax = 0  // the byte offset of the word that a pass is at
	rdi = 7  // the *Call
	r12 = 12 // the call's temporaries
)

// arrayRegisters holds the base of each circuit.Array.
var arrayRegisters = [...]int{1, 2, 3, 6, 8, 9, 10}

// aheadRegisters holds the addresses to prefetch from.
var aheadRegisters = [...]int{11, 13, 15}

// An operand is a vector register, or memory at base+displacement, plus rax if indexed.
type operand struct {
	register     int
	memory       bool
	indexed      bool
	displacement int
}

// An opcode is what the VEX and EVEX forms of an instruction share.
type opcode struct {
	prefix byte // the field pp: 1 stands for 66, and 2 for F3
	table  byte // the opcode map: 1 is 0F, 2 is 0F38, and 3 is 0F3A
	code   byte
	wide   byte // 1 for lanes of 64 bits, and 0 for 32
}

var (
	opLoad       = opcode{prefix: 2, table: 1, code: 0x6f, wide: 1} // VMOVDQU
	opStore      = opcode{prefix: 2, table: 1, code: 0x7f, wide: 1}
	opAnd        = opcode{prefix: 1, table: 1, code: 0xdb, wide: 1}
	opNotAnd     = opcode{prefix: 1, table: 1, code: 0xdf, wide: 1} // inverts its first source
	opOr         = opcode{prefix: 1, table: 1, code: 0xeb, wide: 1}
	opXor        = opcode{prefix: 1, table: 1, code: 0xef, wide: 1}
	opAdd        = opcode{prefix: 1, table: 1, code: 0xd4, wide: 1}
	opMultiply   = opcode{prefix: 1, table: 2, code: 0x40, wide: 0} // VPMULLD
	opShiftConst = opcode{prefix: 1, table: 1, code: 0x73, wide: 1} // the reg field gives the direction
	opShiftLeft  = opcode{prefix: 1, table: 1, code: 0xf3, wide: 1} // by one count, which older chips do faster
	opShiftRight = opcode{prefix: 1, table: 1, code: 0xd3, wide: 1}
	opAlign      = opcode{prefix: 1, table: 3, code: 0x03, wide: 1}
	opFunnel     = opcode{prefix: 1, table: 3, code: 0x71, wide: 1} // VPSHLDQ, of the VBMI2 extension
	opTernary    = opcode{prefix: 1, table: 3, code: 0x25, wide: 1}
)

// An assembler encodes the few instructions that kernels are made of.
type assembler struct {
	code       []byte
	evex       bool // 512-bit vectors rather than 256
	lookAhead  int  // how many of aheadRegisters are used
	parameters int  // how many vectors lie before the spills
}

func (a *assembler) bytes(code ...byte) { a.code = append(a.code, code...) }

func (a *assembler) int32(n int) { a.code = binary.LittleEndian.AppendUint32(a.code, uint32(n)) }

// vector encodes op, given its three operand fields.
func (a *assembler) vector(op opcode, reg, source int, rm operand, immediate ...byte) {
	inverted := func(n, bit int) byte { return byte(^n >> bit & 1) }
	extensions := inverted(reg, 3)<<7 | inverted(rm.register, 4)<<6 | inverted(rm.register, 3)<<5 | op.table
	sourceField := op.wide<<7 | byte(^source&15)<<3 | 4 | op.prefix
	if a.evex {
		a.bytes(0x62, extensions|inverted(reg, 4)<<4, sourceField, 0x40|inverted(source, 4)<<3)
	} else {
		a.bytes(0xc4, extensions, sourceField)
	}
	a.bytes(op.code)
	a.modRM(reg, rm)
	a.bytes(immediate...)
}

func (a *assembler) modRM(reg int, rm operand) {
	if !rm.memory {
		a.bytes(0xc0 | byte(reg&7)<<3 | byte(rm.register&7))
		return
	}
	index := byte(4) // none
	if rm.indexed {
		index = rax
	}
	a.bytes(0x84|byte(reg&7)<<3, index<<3|byte(rm.register&7))
	a.int32(rm.displacement)
}

// loadPointer encodes MOV register, [rdi+offset].
func (a *assembler) loadPointer(register int, offset uintptr) {
	a.bytes(0x48|byte(register>>3)<<2, 0x8b)
	a.modRM(register, inCall(offset))
}

// subtract encodes SUB register, [rdi+offset].
func (a *assembler) subtract(register int, offset uintptr) {
	a.bytes(0x48|byte(register>>3)<<2, 0x2b)
	a.modRM(register, inCall(offset))
}

// prefetch encodes PREFETCHT1 [register+rax+displacement], which never faults.
func (a *assembler) prefetch(register, displacement int) {
	a.bytes(0x40|byte(register>>3), 0x0f, 0x18)
	a.modRM(2, operand{register: register, memory: true, indexed: true, displacement: displacement})
}

func inCall(offset uintptr) operand {
	return operand{register: rdi, memory: true, displacement: int(offset)}
}

// loop encodes body for rax from what it holds to end, in steps of step.
func (a *assembler) loop(end, step int, body func()) {
	top := len(a.code)
	body()
	a.bytes(0x48, 0x83, 0xc0, byte(step)) // ADD RAX, step
	a.bytes(0x48, 0x3d)                   // CMP RAX, end
	a.int32(end)
	a.bytes(0x0f, 0x82) // JB top
	a.int32(top - len(a.code) - 4)
}

func (a *assembler) leave() { a.bytes(0xc5, 0xf8, 0x77, 0xc3) } // VZEROUPPER; RET
