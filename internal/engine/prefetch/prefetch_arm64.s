#include "textflag.h"

// func prefetchAddress(address uintptr)
TEXT ·prefetchAddress(SB), NOSPLIT, $0-8
	MOVD address+0(FP), R0
	PRFM (R0), PLDL1KEEP
	RET
