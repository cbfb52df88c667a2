#include "textflag.h"

// kernels.go documents each function. Every arm64 processor has NEON.

// Go's assembler lacks these signed instructions. The arguments are the numbers of vector registers, destination last.
#define SADDW(m, n, d) WORD $(0x0E201000 | (m)<<16 | (n)<<5 | (d))  // d.8H = n.8H + the low 8 bytes of m
#define SADDW2(m, n, d) WORD $(0x4E201000 | (m)<<16 | (n)<<5 | (d)) // d.8H = n.8H + the high 8 bytes of m
#define SMAX(m, n, d) WORD $(0x4E606400 | (m)<<16 | (n)<<5 | (d))   // d.8H = max(n.8H, m.8H)
#define SMLAL(m, n, d) WORD $(0x0E608000 | (m)<<16 | (n)<<5 | (d))  // d.4S += the low halves of n.8H * m.8H
#define SMLAL2(m, n, d) WORD $(0x4E608000 | (m)<<16 | (n)<<5 | (d)) // d.4S += the high halves of n.8H * m.8H

#define ADD_16_WEIGHTS(weights, low, high) SADDW(weights, low, low); SADDW2(weights, high, high)
#define RECTIFY(low, high) SMAX(31, low, low); SMAX(31, high, high)
#define CLEAR(low, high) VMOVI $0, low.B16; VMOVI $0, high.B16

// LOCATE_ROW sets R7 to the address of the weights of the next row.
#define LOCATE_ROW MOVWU.P 4(R5), R7; MADD R1, R2, R7, R7

TEXT ·sumRows(SB), NOSPLIT, $0-72
	MOVD  hidden_base+0(FP), R0
	MOVD  hidden_len+8(FP), R1
	MOVD  weights_base+24(FP), R2
	MOVD  rows_base+48(FP), R3
	MOVD  rows_len+56(FP), R4
	MOVD  R1, R8                  // the number of sums that remain
	VMOVI $0, V31.B16

start:
	MOVD R3, R5
	MOVD R4, R6
	CLEAR(V0, V1)
	CMP  $32, R8
	BLT  row16
	CLEAR(V2, V3)
	CMP  $64, R8
	BLT  row32
	CLEAR(V4, V5)
	CLEAR(V6, V7)

row64:
	LOCATE_ROW
	VLD1 (R7), [V16.B16, V17.B16, V18.B16, V19.B16]
	ADD_16_WEIGHTS(16, 0, 1)
	ADD_16_WEIGHTS(17, 2, 3)
	ADD_16_WEIGHTS(18, 4, 5)
	ADD_16_WEIGHTS(19, 6, 7)
	SUBS $1, R6
	BNE  row64

	RECTIFY(0, 1)
	RECTIFY(2, 3)
	RECTIFY(4, 5)
	RECTIFY(6, 7)
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)
	ADD    $64, R2
	SUBS   $64, R8
	BGT    start
	RET

row32:
	LOCATE_ROW
	VLD1 (R7), [V16.B16, V17.B16]
	ADD_16_WEIGHTS(16, 0, 1)
	ADD_16_WEIGHTS(17, 2, 3)
	SUBS $1, R6
	BNE  row32

	RECTIFY(0, 1)
	RECTIFY(2, 3)
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	ADD    $32, R2
	SUBS   $32, R8
	BGT    start
	RET

row16:
	LOCATE_ROW
	VLD1 (R7), [V16.B16]
	ADD_16_WEIGHTS(16, 0, 1)
	SUBS $1, R6
	BNE  row16

	RECTIFY(0, 1)
	VST1 [V0.H8, V1.H8], (R0)
	RET

TEXT ·findBestClass(SB), NOSPLIT, $0-64
	MOVD hidden_base+0(FP), R0
	MOVD hidden_len+8(FP), R1
	MOVD weights_base+24(FP), R2
	MOVD allowed+48(FP), R3
	LSL  $1, R1                   // bytes per class
	MOVD $0, R4                   // the best class
	MOVD $-0x80000000, R5         // its score
	CBZ  R3, done

class:
	RBIT R3, R6
	CLZ  R6, R6
	MADD R1, R2, R6, R7
	MOVD R0, R8
	MOVD R1, R9
	CLEAR(V0, V1)
	CLEAR(V2, V3)

block:
	VLD1.P 32(R7), [V4.H8, V5.H8]
	VLD1.P 32(R8), [V6.H8, V7.H8]
	SMLAL(4, 6, 0)
	SMLAL2(4, 6, 1)
	SMLAL(5, 7, 2)
	SMLAL2(5, 7, 3)
	SUBS   $32, R9
	BGT    block

	VADD  V1.S4, V0.S4, V0.S4
	VADD  V3.S4, V2.S4, V2.S4
	VADD  V2.S4, V0.S4, V0.S4
	VADDV V0.S4, V0
	VMOV  V0.S[0], R7
	CMPW  R5, R7
	CSEL  GT, R7, R5, R5
	CSEL  GT, R6, R4, R4
	SUB   $1, R3, R7
	ANDS  R7, R3
	BNE   class

done:
	MOVD R4, ret+56(FP)
	RET
