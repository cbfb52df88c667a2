package mining

import (
	"bytes"
	"math"
	"strconv"
)

const significantDigits = 9

// AppendScore appends score with nine significant digits, or in full if it is an integer.
func AppendScore(out []byte, score float64) []byte {
	if integer := int64(score); float64(integer) == score {
		return strconv.AppendInt(out, integer, 10)
	}
	digits, decimalCount, ok := scaleToDigits(score)
	if !ok {
		return strconv.AppendFloat(out, score, 'g', significantDigits, 64)
	}
	if digits < 0 {
		out, digits = append(out, '-'), -digits
	}
	buffer := [...]byte{'0', '0', '0', '0', 4 + significantDigits - 1: 0} // the zeros of 0.000
	text := strconv.AppendInt(buffer[:4], int64(digits), 10)
	point := len(text) - decimalCount
	out = append(out, text[min(point-1, 4):point]...)
	if decimals := bytes.TrimRight(text[point:], "0"); len(decimals) > 0 {
		out = append(append(out, '.'), decimals...)
	}
	return out
}

// RoundScore rounds score to the precision of AppendScore. Lists are sorted by the rounded value, so that rows with
// the same printed score are in key order.
func RoundScore(score float64) float64 {
	if digits, decimalCount, ok := scaleToDigits(score); ok {
		return digits / math.Pow10(decimalCount) // both are exact, so the quotient is the nearest float
	}
	var buffer [32]byte
	printed, _ := strconv.ParseFloat(string(AppendScore(buffer[:0], score)), 64) // AppendScore's output always parses
	return printed
}

// scaleToDigits returns the nine significant digits of score as an integer, and how many of them are decimals. It is
// several times as fast as strconv. ok is false if score is printed with an exponent, or is close to a rounding boundary.
func scaleToDigits(score float64) (digits float64, decimalCount int, ok bool) {
	const maxDecimalCount, margin = significantDigits + 3, 1e-4 // the product's error is below 1e-7
	magnitude := math.Abs(score)
	for decimalCount = 1; decimalCount < maxDecimalCount && magnitude*math.Pow10(decimalCount) < 1e8; {
		decimalCount++
	}
	scaled := float64(magnitude * math.Pow10(decimalCount)) // the conversion prevents a fused multiply-add
	digits = math.Round(scaled)
	return math.Copysign(digits, score), decimalCount, scaled > 1e8 && digits < 1e9 && math.Abs(scaled-digits) < 0.5-margin
}
