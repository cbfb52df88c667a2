#include "textflag.h"

// kernels.go documents each function.

#define NEED_AVX2(plain) \
	CMPB ·hasAVX2(SB), $0; \
	JNE  2(PC);            \
	JMP  plain(SB)

#define CLEAR(a, b) \
	VPXOR a, a, a; \
	VPXOR b, b, b

// Sign extension has a low throughput. Instead, one register accumulates the sum of each pair of weights, and another
// the second of each pair. Y8 is zero, and each byte of Y9 is 1.
#define ADD_32_WEIGHTS(offset, pairs, seconds) \
	VMOVDQU    offset(AX), Y10;   \
	VPMADDUBSW Y10, Y9, Y11;      \
	VPSRAW     $8, Y10, Y10;      \
	VPADDW     Y11, pairs, pairs; \
	VPADDW     Y10, seconds, seconds

#define STORE_32_SUMS(offset, pairs, seconds) \
	VPSUBW     seconds, pairs, pairs;    \
	VPMAXSW    Y8, pairs, pairs;         \
	VPMAXSW    Y8, seconds, seconds;     \
	VPUNPCKLWD seconds, pairs, Y10;      \
	VPUNPCKHWD seconds, pairs, Y11;      \
	VPERM2I128 $0x20, Y11, Y10, pairs;   \
	VPERM2I128 $0x31, Y11, Y10, seconds; \
	VMOVDQU    pairs, offset(DI);        \
	VMOVDQU    seconds, (offset+32)(DI)

TEXT ·sumRows(SB), NOSPLIT, $0-72
	NEED_AVX2(·sumRowsGeneric)
	MOVQ  hidden_base+0(FP), DI
	MOVQ  hidden_len+8(FP), R8
	MOVQ  weights_base+24(FP), SI
	MOVQ  rows_base+48(FP), BX
	MOVQ  rows_len+56(FP), R9
	MOVQ  R8, R10
	VPXOR Y8, Y8, Y8
	VPCMPEQB Y9, Y9, Y9
	VPABSB Y9, Y9

widest: // 128 sums, so that both cache lines of a row are loaded together
	CMPQ R10, $128
	JB   wide
	CLEAR(Y0, Y1)
	CLEAR(Y2, Y3)
	CLEAR(Y4, Y5)
	CLEAR(Y6, Y7)
	XORQ CX, CX

widestRow:
	MOVL  (BX)(CX*4), AX
	IMULQ R8, AX
	ADDQ  SI, AX
	ADD_32_WEIGHTS(0, Y0, Y1)
	ADD_32_WEIGHTS(32, Y2, Y3)
	ADD_32_WEIGHTS(64, Y4, Y5)
	ADD_32_WEIGHTS(96, Y6, Y7)
	INCQ  CX
	CMPQ  CX, R9
	JB    widestRow

	STORE_32_SUMS(0, Y0, Y1)
	STORE_32_SUMS(64, Y2, Y3)
	STORE_32_SUMS(128, Y4, Y5)
	STORE_32_SUMS(192, Y6, Y7)
	ADDQ $256, DI
	ADDQ $128, SI
	SUBQ $128, R10
	JG   widest
	VZEROUPPER
	RET

wide: // 64 sums
	CMPQ R10, $64
	JB   middle
	CLEAR(Y0, Y1)
	CLEAR(Y2, Y3)
	XORQ CX, CX

wideRow:
	MOVL  (BX)(CX*4), AX
	IMULQ R8, AX
	ADDQ  SI, AX
	ADD_32_WEIGHTS(0, Y0, Y1)
	ADD_32_WEIGHTS(32, Y2, Y3)
	INCQ  CX
	CMPQ  CX, R9
	JB    wideRow

	STORE_32_SUMS(0, Y0, Y1)
	STORE_32_SUMS(64, Y2, Y3)
	ADDQ $128, DI
	ADDQ $64, SI
	SUBQ $64, R10
	JG   wide
	VZEROUPPER
	RET

middle: // 32 sums
	CMPQ R10, $32
	JB   narrow
	CLEAR(Y0, Y1)
	XORQ CX, CX

middleRow:
	MOVL  (BX)(CX*4), AX
	IMULQ R8, AX
	ADDQ  SI, AX
	ADD_32_WEIGHTS(0, Y0, Y1)
	INCQ  CX
	CMPQ  CX, R9
	JB    middleRow

	STORE_32_SUMS(0, Y0, Y1)
	ADDQ $64, DI
	ADDQ $32, SI
	SUBQ $32, R10
	JG   middle
	VZEROUPPER
	RET

narrow: // 16 sums
	VPXOR Y0, Y0, Y0
	XORQ  CX, CX

narrowRow:
	MOVL      (BX)(CX*4), AX
	IMULQ     R8, AX
	VPMOVSXBW (SI)(AX*1), Y4
	VPADDW    Y4, Y0, Y0
	INCQ      CX
	CMPQ      CX, R9
	JB        narrowRow

	VPMAXSW Y8, Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, DI
	ADDQ    $16, SI
	SUBQ    $16, R10
	JG      narrow
	VZEROUPPER
	RET

// ADD_16_PRODUCTS adds to Y0 the products of the hidden units in a register with the weights at an offset from AX.
#define ADD_16_PRODUCTS(offset, units) \
	VPMADDWD offset(AX), units, Y1; \
	VPADDD   Y1, Y0, Y0

// START_CLASS sets DX to the first class of BX and AX to its weights, or returns if there is none.
#define START_CLASS \
	BSFQ  BX, DX; \
	JZ    done;   \
	MOVQ  DX, AX; \
	IMULQ R8, AX; \
	LEAQ  (SI)(AX*2), AX

// END_CLASS compares the sum of Y0 with the best score, and removes the class from BX.
#define END_CLASS \
	VEXTRACTI128 $1, Y0, X1;    \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0x4E, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0xB1, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VMOVD        X0, AX;        \
	CMPL         AX, R10;       \
	CMOVLGT      AX, R10;       \
	CMOVQGT      DX, R9;        \
	LEAQ         -1(BX), AX;    \
	ANDQ         AX, BX

TEXT ·findBestClass(SB), NOSPLIT, $0-64
	NEED_AVX2(·findBestClassGeneric)
	MOVQ hidden_base+0(FP), DI
	MOVQ hidden_len+8(FP), R8
	MOVQ weights_base+24(FP), SI
	MOVQ allowed+48(FP), BX
	XORQ R9, R9                   // the best class
	MOVL $0x80000000, R10         // its score

	// The common widths keep the hidden layer in registers.
	CMPQ R8, $32
	JB   class
	VMOVDQU 0(DI), Y2
	VMOVDQU 32(DI), Y3
	JE   class32
	CMPQ R8, $64
	JB   class
	VMOVDQU 64(DI), Y4
	VMOVDQU 96(DI), Y5
	JE   class64
	CMPQ R8, $128
	JNE  class
	VMOVDQU 128(DI), Y6
	VMOVDQU 160(DI), Y7
	VMOVDQU 192(DI), Y8
	VMOVDQU 224(DI), Y9

class128:
	START_CLASS
	VPMADDWD (AX), Y2, Y0
	ADD_16_PRODUCTS(32, Y3)
	ADD_16_PRODUCTS(64, Y4)
	ADD_16_PRODUCTS(96, Y5)
	ADD_16_PRODUCTS(128, Y6)
	ADD_16_PRODUCTS(160, Y7)
	ADD_16_PRODUCTS(192, Y8)
	ADD_16_PRODUCTS(224, Y9)
	END_CLASS
	JMP class128

class64:
	START_CLASS
	VPMADDWD (AX), Y2, Y0
	ADD_16_PRODUCTS(32, Y3)
	ADD_16_PRODUCTS(64, Y4)
	ADD_16_PRODUCTS(96, Y5)
	END_CLASS
	JMP class64

class32:
	START_CLASS
	VPMADDWD (AX), Y2, Y0
	ADD_16_PRODUCTS(32, Y3)
	END_CLASS
	JMP class32

class:
	START_CLASS
	VPXOR Y0, Y0, Y0
	XORQ  CX, CX

block:
	VMOVDQU  (DI)(CX*2), Y1
	VPMADDWD (AX)(CX*2), Y1, Y1
	VPADDD   Y1, Y0, Y0
	ADDQ     $16, CX
	CMPQ     CX, R8
	JB       block

	END_CLASS
	JMP class

done:
	MOVQ R9, ret+56(FP)
	VZEROUPPER
	RET

TEXT ·addScaled(SB), NOSPLIT, $0-52
	NEED_AVX2(·addScaledGeneric)
	MOVQ         to_base+0(FP), DI
	MOVQ         to_len+8(FP), CX
	MOVQ         from_base+24(FP), SI
	VBROADCASTSS scale+48(FP), Y0

sixteen:
	VMULPS  (SI), Y0, Y1
	VMULPS  32(SI), Y0, Y2
	VADDPS  (DI), Y1, Y1
	VADDPS  32(DI), Y2, Y2
	VMOVUPS Y1, (DI)
	VMOVUPS Y2, 32(DI)
	ADDQ    $64, SI
	ADDQ    $64, DI
	SUBQ    $16, CX
	JG      sixteen
	VZEROUPPER
	RET

TEXT ·dot(SB), NOSPLIT, $0-52
	NEED_AVX2(·dotGeneric)
	MOVQ   a_base+0(FP), DI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), SI
	VXORPS Y0, Y0, Y0

eight:
	VMOVUPS (DI), Y1
	VMULPS  (SI), Y1, Y1
	VADDPS  Y1, Y0, Y0
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $8, CX
	JG      eight

	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET
