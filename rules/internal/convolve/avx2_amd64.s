#include "textflag.h"
#include "lists_amd64.h"

// Each kernel equals its twin in kernels.go. It keeps a chunk of sums in registers while it goes through a list.

#define CLEAR4(a, b, c, d) \
	VPXOR a, a, a; \
	VPXOR b, b, b; \
	VPXOR c, c, c; \
	VPXOR d, d, d

#define STORE4(a, b, c, d, at, to) \
	VMOVDQU a, (at+0)(to);  \
	VMOVDQU b, (at+32)(to); \
	VMOVDQU c, (at+64)(to); \
	VMOVDQU d, (at+96)(to)

#define ADD4(add, a, b, c, d, at) \
	add (at+0)(AX), a, a;  \
	add (at+32)(AX), b, b; \
	add (at+64)(AX), c, c; \
	add (at+96)(AX), d, d

// WEIGH4 adds the pairs at AX, times the weights in Y8.
#define WEIGH4(a, b, c, d, at) \
	VPMADDWD (at+0)(AX), Y8, Y9;   \
	VPMADDWD (at+32)(AX), Y8, Y10; \
	VPMADDWD (at+64)(AX), Y8, Y11; \
	VPMADDWD (at+96)(AX), Y8, Y12; \
	VPADDD   Y9, a, a;             \
	VPADDD   Y10, b, b;            \
	VPADDD   Y11, c, c;            \
	VPADDD   Y12, d, d

// STORE_PAIRS interleaves two vectors. Unpacking works within each half, so the halves are stored apart.
#define STORE_PAIRS(first, second, at) \
	VPUNPCKLWD   second, first, Y8;   \
	VPUNPCKHWD   second, first, Y9;   \
	VMOVDQU      X8, (at+0)(DI);      \
	VMOVDQU      X9, (at+16)(DI);     \
	VEXTRACTI128 $1, Y8, (at+32)(DI); \
	VEXTRACTI128 $1, Y9, (at+48)(DI)

// func addGroupsAVX2(dst, src []int16, length int, lists []int32)
TEXT ·addGroupsAVX2(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ length+48(FP), R8
	MOVQ lists_base+56(FP), R9
	MOVQ lists_len+64(FP), R10
	LEAQ (R9)(R10*4), R10
	MOVQ R8, CX

nextChunk:
	MOVQ R9, BX
	MOVQ DI, DX

nextList:
	CLEAR4(Y0, Y1, Y2, Y3)
	JMP nextOffset

add:
	LEAQ (SI)(AX*2), AX
	ADD4(VPADDW, Y0, Y1, Y2, Y3, 0)

nextOffset:
	NEXT_OFFSET(4)
	JGE add

	STORE4(Y0, Y1, Y2, Y3, 0, DX)
	LEAQ (DX)(R8*2), DX
	CMPQ BX, R10
	JB   nextList

	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $64, CX
	JG   nextChunk
	VZEROUPPER
	RET

// func addPairsAVX2(dst, src []int16, lists []int32)
TEXT ·addPairsAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ lists_base+48(FP), BX
	MOVQ lists_len+56(FP), R10
	LEAQ (BX)(R10*4), R10

nextPair:
	CLEAR4(Y0, Y1, Y2, Y3)
	CLEAR4(Y4, Y5, Y6, Y7)
	JMP nextOfFirst

addToFirst:
	LEAQ (SI)(AX*2), AX
	ADD4(VPADDW, Y0, Y1, Y2, Y3, 0)

nextOfFirst:
	NEXT_OFFSET(4)
	JGE addToFirst
	JMP nextOfSecond

addToSecond:
	LEAQ (SI)(AX*2), AX
	ADD4(VPADDW, Y4, Y5, Y6, Y7, 0)

nextOfSecond:
	NEXT_OFFSET(4)
	JGE addToSecond

	STORE_PAIRS(Y0, Y4, 0)
	STORE_PAIRS(Y1, Y5, 64)
	STORE_PAIRS(Y2, Y6, 128)
	STORE_PAIRS(Y3, Y7, 192)
	ADDQ $256, DI
	CMPQ BX, R10
	JB   nextPair
	VZEROUPPER
	RET

// func weighAVX2(dst []int32, pairs []int16, stride int, lists []tap)
TEXT ·weighAVX2(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ pairs_base+24(FP), SI
	MOVQ stride+48(FP), R8
	MOVQ lists_base+56(FP), BX
	MOVQ lists_len+64(FP), R10
	LEAQ (BX)(R10*8), R10

nextList:
	CLEAR4(Y0, Y1, Y2, Y3)
	CLEAR4(Y4, Y5, Y6, Y7)
	JMP nextTap

add:
	VPBROADCASTD -4(BX), Y8
	LEAQ         (SI)(AX*4), AX
	WEIGH4(Y0, Y1, Y2, Y3, 0)
	WEIGH4(Y4, Y5, Y6, Y7, 128)

nextTap:
	NEXT_OFFSET(8)
	JGE add

	STORE4(Y0, Y1, Y2, Y3, 0, DI)
	STORE4(Y4, Y5, Y6, Y7, 128, DI)
	LEAQ (DI)(R8*4), DI
	CMPQ BX, R10
	JB   nextList
	VZEROUPPER
	RET

// func addPlacesAVX2(dst, src []int32, places []int32)
TEXT ·addPlacesAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVQ places_base+48(FP), R9
	MOVQ places_len+56(FP), R10
	LEAQ (R9)(R10*4), R10

nextChunk:
	MOVQ R9, BX
	MOVQ DI, AX
	CLEAR4(Y0, Y1, Y2, Y3)
	CLEAR4(Y4, Y5, Y6, Y7)
	ADD4(VPADDD, Y0, Y1, Y2, Y3, 0)
	ADD4(VPADDD, Y4, Y5, Y6, Y7, 128)

nextPlace:
	MOVLQSX (BX), AX
	LEAQ    (SI)(AX*4), AX
	ADD4(VPADDD, Y0, Y1, Y2, Y3, 0)
	ADD4(VPADDD, Y4, Y5, Y6, Y7, 128)
	ADDQ    $4, BX
	CMPQ    BX, R10
	JB      nextPlace

	STORE4(Y0, Y1, Y2, Y3, 0, DI)
	STORE4(Y4, Y5, Y6, Y7, 128, DI)
	ADDQ $256, SI
	ADDQ $256, DI
	SUBQ $64, CX
	JG   nextChunk
	VZEROUPPER
	RET
