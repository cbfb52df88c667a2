#include "textflag.h"

// kernels.go documents the function. The 64 sums fill the registers V0 to V15.

// Go's assembler lacks these signed instructions. The arguments are the numbers of vector registers, destination last.
#define SMLAL(m, n, d) WORD $(0x0E608000 | (m)<<16 | (n)<<5 | (d))  // d.4S += the low halves of n.8H * m.8H
#define SMLAL2(m, n, d) WORD $(0x4E608000 | (m)<<16 | (n)<<5 | (d)) // d.4S += the high halves of n.8H * m.8H

// ADD_8_PRODUCTS separates eight units' weights for the two inputs, which fill V18 and V19.
#define ADD_8_PRODUCTS(low, high) \
	VLD2.P 32(R1), [V16.H8, V17.H8];          \
	SMLAL(16, 18, low); SMLAL2(16, 18, high); \
	SMLAL(17, 19, low); SMLAL2(17, 19, high)

TEXT ·addProducts(SB), NOSPLIT, $0-56
	MOVD   sums+0(FP), R0
	MOVD   weights_base+8(FP), R1
	MOVD   weights_len+16(FP), R2
	MOVD   inputs_base+32(FP), R3
	CBZ    R2, done
	MOVD   R0, R4
	VLD1.P 64(R4), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R4), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P 64(R4), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1.P 64(R4), [V12.S4, V13.S4, V14.S4, V15.S4]

pair:
	VLD2R (R3), [V18.H8, V19.H8]
	ADD   $4, R3
	ADD_8_PRODUCTS(0, 1)
	ADD_8_PRODUCTS(2, 3)
	ADD_8_PRODUCTS(4, 5)
	ADD_8_PRODUCTS(6, 7)
	ADD_8_PRODUCTS(8, 9)
	ADD_8_PRODUCTS(10, 11)
	ADD_8_PRODUCTS(12, 13)
	ADD_8_PRODUCTS(14, 15)
	SUBS  $1, R2
	BNE   pair

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R0)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], 64(R0)

done:
	RET
