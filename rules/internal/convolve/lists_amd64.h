// NEXT_OFFSET takes one from the list at BX, whose entries have so many bytes. JGE then jumps unless the list has ended.
#define NEXT_OFFSET(bytes) \
	MOVLQSX (BX), AX;   \
	ADDQ    $bytes, BX; \
	TESTQ   AX, AX
