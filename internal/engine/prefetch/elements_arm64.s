#include "textflag.h"

TEXT ·prefetchLines(SB), NOSPLIT, $0-40
	MOVD base+0(FP), R0
	MOVD strideBytes+8(FP), R1
	MOVD indexes_base+16(FP), R2
	MOVD indexes_len+24(FP), R3
	CBZ  R3, done

next:
	MOVWU.P 4(R2), R4
	MADD    R1, R0, R4, R4
	PRFM    (R4), PLDL1KEEP
	SUBS    $1, R3
	BNE     next

done:
	RET
