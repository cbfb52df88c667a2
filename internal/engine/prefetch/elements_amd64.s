#include "textflag.h"

TEXT ·prefetchLines(SB), NOSPLIT, $0-40
	MOVQ  base+0(FP), SI
	MOVQ  strideBytes+8(FP), DX
	MOVQ  indexes_base+16(FP), BX
	MOVQ  indexes_len+24(FP), CX
	TESTQ CX, CX
	JZ    done

next:
	MOVL       (BX), AX
	IMULQ      DX, AX
	PREFETCHT0 (SI)(AX*1)
	ADDQ       $4, BX
	DECQ       CX
	JNZ        next

done:
	RET
