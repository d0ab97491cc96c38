#include "textflag.h"

// Each kernel equals its twin in kernels.go. It keeps some sums in registers while it goes through a list.

#define CLEAR4(a, b, c, d) \
	VEOR a.B16, a.B16, a.B16; \
	VEOR b.B16, b.B16, b.B16; \
	VEOR c.B16, c.B16, c.B16; \
	VEOR d.B16, d.B16, d.B16

// ADD_ROW adds half a chunk, from the offset in R8.
#define ADD_ROW(a, b, c, d) \
	ADD  R8<<1, R1, R8;                          \
	VLD1 (R8), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	VADD V16.H8, a.H8, a.H8;                     \
	VADD V17.H8, b.H8, b.H8;                     \
	VADD V18.H8, c.H8, c.H8;                     \
	VADD V19.H8, d.H8, d.H8

// Go's assembler has no names for these. They add the products of the low, or the high, four numbers of
// the vector from and the one number of V8 to the vector sum.
#define SMLAL(sum, from, number) WORD $(0x0f482000 | number<<20 | from<<5 | sum)
#define SMLAL2(sum, from, number) WORD $(0x4f482000 | number<<20 | from<<5 | sum)

// func addGroupsNEON(dst, src []int16, length int, lists []int32)
TEXT ·addGroupsNEON(SB), NOSPLIT, $0-80
	MOVD dst_base+0(FP), R0
	MOVD src_base+24(FP), R1
	MOVD length+48(FP), R2
	MOVD lists_base+56(FP), R3
	MOVD lists_len+64(FP), R4
	ADD  R4<<2, R3, R4
	MOVD R2, R5

nextChunk:
	MOVD R3, R6
	MOVD R0, R7

nextList:
	CLEAR4(V0, V1, V2, V3)
	B nextOffset

add:
	ADD_ROW(V0, V1, V2, V3)

nextOffset:
	MOVW.P 4(R6), R8
	TBZ    $63, R8, add

	VST1 [V0.H8, V1.H8, V2.H8, V3.H8], (R7)
	ADD  R2<<1, R7, R7
	CMP  R4, R6
	BLO  nextList

	ADD  $64, R0
	ADD  $64, R1
	SUBS $32, R5, R5
	BGT  nextChunk
	RET

// func addPairsNEON(dst, src []int16, lists []int32)
TEXT ·addPairsNEON(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD src_base+24(FP), R1
	MOVD lists_base+48(FP), R3
	MOVD lists_len+56(FP), R4
	ADD  R4<<2, R3, R4
	MOVD $2, R5

nextHalf:
	MOVD R3, R6
	MOVD R0, R7

nextPair:
	// The sums of the two lists lie in turns, as a store of pairs takes them.
	CLEAR4(V0, V2, V4, V6)
	CLEAR4(V1, V3, V5, V7)
	B nextOfFirst

addToFirst:
	ADD_ROW(V0, V2, V4, V6)

nextOfFirst:
	MOVW.P 4(R6), R8
	TBZ    $63, R8, addToFirst
	B      nextOfSecond

addToSecond:
	ADD_ROW(V1, V3, V5, V7)

nextOfSecond:
	MOVW.P 4(R6), R8
	TBZ    $63, R8, addToSecond

	VST2.P [V0.H8, V1.H8], 32(R7)
	VST2.P [V2.H8, V3.H8], 32(R7)
	VST2.P [V4.H8, V5.H8], 32(R7)
	VST2.P [V6.H8, V7.H8], 32(R7)
	ADD    $128, R7
	CMP    R4, R6
	BLO    nextPair

	ADD  $128, R0
	ADD  $64, R1
	SUBS $1, R5, R5
	BGT  nextHalf
	RET

// func weighNEON(dst []int32, pairs []int16, stride int, lists []tap)
TEXT ·weighNEON(SB), NOSPLIT, $0-80
	MOVD dst_base+0(FP), R0
	MOVD pairs_base+24(FP), R1
	MOVD stride+48(FP), R2
	MOVD lists_base+56(FP), R3
	MOVD lists_len+64(FP), R4
	ADD  R4<<3, R3, R4
	MOVD $64, R5

nextChunk:
	MOVD R3, R6
	MOVD R0, R7

nextList:
	CLEAR4(V0, V1, V2, V3)
	B nextTap

add:
	FMOVS  -4(R6), F8
	ADD    R8<<2, R1, R8
	VLD2.P 32(R8), [V4.H8, V5.H8]
	VLD2   (R8), [V6.H8, V7.H8]
	SMLAL(0, 4, 0)
	SMLAL2(1, 4, 0)
	SMLAL(2, 6, 0)
	SMLAL2(3, 6, 0)
	SMLAL(0, 5, 1)
	SMLAL2(1, 5, 1)
	SMLAL(2, 7, 1)
	SMLAL2(3, 7, 1)

nextTap:
	MOVW.P 8(R6), R8
	TBZ    $63, R8, add

	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R7)
	ADD  R2<<2, R7, R7
	CMP  R4, R6
	BLO  nextList

	ADD  $64, R0
	ADD  $64, R1
	SUBS $16, R5, R5
	BGT  nextChunk
	RET

// func addPlacesNEON(dst, src []int32, places []int32)
TEXT ·addPlacesNEON(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R5
	MOVD src_base+24(FP), R1
	MOVD places_base+48(FP), R3
	MOVD places_len+56(FP), R4
	ADD  R4<<2, R3, R4

nextChunk:
	MOVD R3, R6
	VLD1 (R0), [V0.S4, V1.S4, V2.S4, V3.S4]

nextPlace:
	MOVW.P 4(R6), R8
	ADD    R8<<2, R1, R8
	VLD1   (R8), [V4.S4, V5.S4, V6.S4, V7.S4]
	VADD   V4.S4, V0.S4, V0.S4
	VADD   V5.S4, V1.S4, V1.S4
	VADD   V6.S4, V2.S4, V2.S4
	VADD   V7.S4, V3.S4, V3.S4
	CMP    R4, R6
	BLO    nextPlace

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	ADD    $64, R1
	SUBS   $16, R5, R5
	BGT    nextChunk
	RET
