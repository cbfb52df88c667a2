#include "textflag.h"

// kernels.go documents each function. The 64 sums fill eight registers.

#define NEED_AVX2(generic) \
	CMPB ·hasAVX2(SB), $0; \
	JNE  2(PC);            \
	JMP  generic(SB)

#define FOR_EACH_REGISTER(operation) \
	operation(0, Y0); operation(1, Y1); operation(2, Y2); operation(3, Y3); \
	operation(4, Y4); operation(5, Y5); operation(6, Y6); operation(7, Y7)

#define LOAD_SUMS(index, sums) VMOVDQU (32*index)(DI), sums
#define STORE_SUMS(index, sums) VMOVDQU sums, (32*index)(DI)
#define ADD_PRODUCTS(index, sums) VPMADDWD (32*index)(SI), Y8, Y9; VPADDD Y9, sums, sums
#define ADD_SCALED(index, sums) VPMOVSXBD (8*index)(SI), Y9; VPMULLD Y8, Y9, Y9; VPADDD Y9, sums, sums

TEXT ·addProducts(SB), NOSPLIT, $0-56
	NEED_AVX2(·addProductsGeneric)
	MOVQ sums+0(FP), DI
	MOVQ weights_base+8(FP), SI
	MOVQ weights_len+16(FP), CX
	MOVQ inputs_base+32(FP), BX
	FOR_EACH_REGISTER(LOAD_SUMS)
	JMP  test

pair:
	VPBROADCASTD (BX), Y8
	FOR_EACH_REGISTER(ADD_PRODUCTS)
	ADDQ         $4, BX
	ADDQ         $256, SI

test:
	DECQ CX
	JGE  pair
	FOR_EACH_REGISTER(STORE_SUMS)
	VZEROUPPER
	RET

TEXT ·addSparseRow(SB), NOSPLIT, $0-20
	NEED_AVX2(·addSparseRowGeneric)
	MOVQ         sums+0(FP), DI
	MOVQ         weights+8(FP), SI
	MOVL         scale+16(FP), AX
	VMOVD        AX, X8
	VPBROADCASTD X8, Y8
	FOR_EACH_REGISTER(LOAD_SUMS)
	FOR_EACH_REGISTER(ADD_SCALED)
	FOR_EACH_REGISTER(STORE_SUMS)
	VZEROUPPER
	RET
