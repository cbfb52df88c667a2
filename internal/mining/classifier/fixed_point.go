package classifier

import "math/bits"

// one is 1 as a fixed-point probability.
const one = 1 << 16

// logUnit is one bit as a fixed-point logarithm.
const logUnit = 16

// computeLog2 returns log2(x) in 1/65536 bits, or 0 if x < 1. The error is below 0.008 bits.
func computeLog2(x int64) int64 {
	if x < 1 {
		return 0
	}
	exponent := bits.Len64(uint64(x)) - 1
	fraction := int64(uint64(x) << (64 - exponent) >> 48)
	return int64(exponent)*one + fraction + (fraction*(one-fraction)>>16)*22713>>16
}

// computeExp2 returns 2^(x/one) as a multiple of 1/one. x must be below 46·one. The relative error is below 0.4%.
func computeExp2(x int64) int64 {
	exponent, fraction := x>>16, x&(one-1)
	mantissa := one + fraction - (fraction*(one-fraction)>>16)*22487>>16
	if exponent < 0 {
		return mantissa >> min(-exponent, 63)
	}
	return mantissa << exponent
}

// scaleLog returns log2(x) in multiples of 1/logUnit bits.
func scaleLog(x int64) int32 { return int32(computeLog2(x) / (one / logUnit)) }

// clampBits limits a scaled logarithm to [low, high] bits, so that a crawl's values stay in the range seen in training.
func clampBits(x, low, high int32) int32 { return min(max(x, low*logUnit), high*logUnit) }

// shareUnit is 1 as a fixed-point share.
const shareUnit = 64

func scaleShare[T int | int32 | int64](part, total T) int32 {
	return int32(min(int64(part)*shareUnit/max(int64(total), 1), shareUnit))
}

func scaleFlag(flag bool) int32 {
	if flag {
		return shareUnit
	}
	return 0
}
