package mining

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestScoresAreRoundedAsStrconvRounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	scores := []float64{0.5, 0.1, 1e-4, 9.999999995e-5, 0.99999999949, 0.9999999995, 1.0000000005, 99999999.96, 123456789.5, 1234567.125, math.Inf(1)}
	for range 100_000 {
		score := random.NormFloat64() * math.Pow10(random.IntN(18)-7)
		scores = append(scores, score, math.Floor(score*1000)/1000+0.0005)
	}
	for _, score := range scores {
		if float64(int64(score)) == score {
			continue
		}
		expected := strconv.FormatFloat(score, 'g', 9, 64)
		rounded, _ := strconv.ParseFloat(expected, 64)
		if actual := string(AppendScore(nil, score)); actual != expected || RoundScore(score) != rounded {
			t.Fatalf("%v is printed as %s and rounded to %v, expected %s", score, actual, RoundScore(score), expected)
		}
	}
}

func TestIntegerScoreIsPrintedInFull(t *testing.T) {
	if actual := string(AppendScore(nil, 12345678901)); actual != "12345678901" || RoundScore(12345678901) != 12345678901 {
		t.Errorf("actual %s", actual)
	}
}
