#include "textflag.h"
#include "lists_amd64.h"

// Each kernel equals its twin in kernels.go. It keeps a chunk of sums in registers while it goes through a list.

#define CLEAR2(a, b) \
	VPXORD a, a, a; \
	VPXORD b, b, b

#define ADD2(a, b) \
	VPADDW (SI)(AX*2), a, a; \
	VPADDW 64(SI)(AX*2), b, b

#define STORE4(to) \
	VMOVDQU32 Z0, (to);    \
	VMOVDQU32 Z1, 64(to);  \
	VMOVDQU32 Z2, 128(to); \
	VMOVDQU32 Z3, 192(to)

// STORE_PAIRS interleaves two vectors. Unpacking works within each quarter, so Z6 first deals the eighths out to those.
#define STORE_PAIRS(first, second, at) \
	VPERMQ     first, Z6, first;   \
	VPERMQ     second, Z6, second; \
	VPUNPCKLWD second, first, Z4;  \
	VPUNPCKHWD second, first, Z5;  \
	VMOVDQU32  Z4, (at+0)(DI);     \
	VMOVDQU32  Z5, (at+64)(DI)

// WEIGH4 adds the pairs of the tap that was last taken, times its weights.
#define WEIGH4(a, b, c, d) \
	VPBROADCASTD -4(BX), Z8;     \
	LEAQ         (SI)(AX*4), AX; \
	VPDPWSSD     (AX), Z8, a;    \
	VPDPWSSD     64(AX), Z8, b;  \
	VPDPWSSD     128(AX), Z8, c; \
	VPDPWSSD     192(AX), Z8, d

// func addGroupsAVX512(dst, src []int16, length int, lists []int32)
TEXT ·addGroupsAVX512(SB), NOSPLIT, $0-80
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
	CLEAR2(Z0, Z1)
	JMP nextOffset

add:
	ADD2(Z0, Z1)

nextOffset:
	NEXT_OFFSET(4)
	JGE add

	VMOVDQU32 Z0, (DX)
	VMOVDQU32 Z1, 64(DX)
	LEAQ      (DX)(R8*2), DX
	CMPQ      BX, R10
	JB        nextList

	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $64, CX
	JG   nextChunk
	VZEROUPPER
	RET

// func addPairsAVX512(dst, src []int16, lists []int32)
TEXT ·addPairsAVX512(SB), NOSPLIT, $0-72
	MOVQ      dst_base+0(FP), DI
	MOVQ      src_base+24(FP), SI
	MOVQ      lists_base+48(FP), BX
	MOVQ      lists_len+56(FP), R10
	LEAQ      (BX)(R10*4), R10
	MOVQ      $0x0703060205010400, AX
	VMOVQ     AX, X6
	VPMOVZXBQ X6, Z6

nextPair:
	CLEAR2(Z0, Z1)
	CLEAR2(Z2, Z3)
	JMP nextOfFirst

addToFirst:
	ADD2(Z0, Z1)

nextOfFirst:
	NEXT_OFFSET(4)
	JGE addToFirst
	JMP nextOfSecond

addToSecond:
	ADD2(Z2, Z3)

nextOfSecond:
	NEXT_OFFSET(4)
	JGE addToSecond

	STORE_PAIRS(Z0, Z2, 0)
	STORE_PAIRS(Z1, Z3, 128)
	ADDQ $256, DI
	CMPQ BX, R10
	JB   nextPair
	VZEROUPPER
	RET

// func weighAVX512(dst []int32, pairs []int16, stride int, lists []tap)
TEXT ·weighAVX512(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ pairs_base+24(FP), SI
	MOVQ stride+48(FP), R8
	MOVQ lists_base+56(FP), BX
	MOVQ lists_len+64(FP), R10
	LEAQ (BX)(R10*8), R10

nextList:
	CLEAR2(Z0, Z1)
	CLEAR2(Z2, Z3)
	CLEAR2(Z4, Z5)
	CLEAR2(Z6, Z7)
	JMP nextTap

add:
	// Taps take turns at two sets of sums, so that none waits for the one before it.
	WEIGH4(Z0, Z1, Z2, Z3)
	NEXT_OFFSET(8)
	JL store
	WEIGH4(Z4, Z5, Z6, Z7)

nextTap:
	NEXT_OFFSET(8)
	JGE add

store:
	VPADDD Z4, Z0, Z0
	VPADDD Z5, Z1, Z1
	VPADDD Z6, Z2, Z2
	VPADDD Z7, Z3, Z3
	STORE4(DI)
	LEAQ   (DI)(R8*4), DI
	CMPQ   BX, R10
	JB     nextList
	VZEROUPPER
	RET

// func addPlacesAVX512(dst, src []int32, places []int32)
TEXT ·addPlacesAVX512(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVQ places_base+48(FP), R9
	MOVQ places_len+56(FP), R10
	LEAQ (R9)(R10*4), R10

nextChunk:
	MOVQ      R9, BX
	VMOVDQU32 (DI), Z0
	VMOVDQU32 64(DI), Z1
	VMOVDQU32 128(DI), Z2
	VMOVDQU32 192(DI), Z3

nextPlace:
	MOVLQSX (BX), AX
	LEAQ    (SI)(AX*4), AX
	VPADDD  (AX), Z0, Z0
	VPADDD  64(AX), Z1, Z1
	VPADDD  128(AX), Z2, Z2
	VPADDD  192(AX), Z3, Z3
	ADDQ    $4, BX
	CMPQ    BX, R10
	JB      nextPlace

	STORE4(DI)
	ADDQ $256, SI
	ADDQ $256, DI
	SUBQ $64, CX
	JG   nextChunk
	VZEROUPPER
	RET
