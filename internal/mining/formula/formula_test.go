package formula

import (
	"math"
	"testing"
)

func assertClose(t *testing.T, name string, actual, expected float64) {
	t.Helper()
	if !(math.Abs(actual-expected) <= 1e-6*max(1, math.Abs(expected))) {
		t.Errorf("%s = %.9g, expected %.9g", name, actual, expected)
	}
}

func TestCValue(t *testing.T) {
	assertClose(t, "soft contact lens", CValue(3, 6, Nesting{}), 9.509775)
	assertClose(t, "contact lens", CValue(2, 10, Nesting{ContainerCount: 2, ContainerFreq: 6 + 2}), 6)
	assertClose(t, "hard contact lens", CValue(3, 2, Nesting{}), 3.169925)
	assertClose(t, "soft contact", CValue(2, 6, Nesting{ContainerCount: 1, ContainerFreq: 6}), 0)
	assertClose(t, "one word", CValue(1, 10, Nesting{}), 5)
}

func TestAmbiguityMatchesPaperExamples(t *testing.T) {
	for term, example := range map[string]struct {
		positions []int64
		expected  float64
	}{
		"最大扭矩":  {[]int64{4, 42861, 30566}, 0.483164},
		"索尼爱立信": {[]int64{16493, 28, 76563}, 0.624383},
		"风景名胜区": {[]int64{5640, 16738, 2}, 0.612475},
		"知识产权":  {[]int64{22, 33, 25}, 0.761665},
		"有限公司":  {[]int64{13, 8, 17}, 0.755975},
		"详细信息":  {[]int64{3, 27, 98}, 0.650931},
	} {
		assertClose(t, term, Ambiguity(example.positions, 3, 100_000), example.expected)
	}
}

func TestAmbiguityEdgeCases(t *testing.T) {
	assertClose(t, "one domain", Ambiguity([]int64{7}, 1, 9), 0)
	assertClose(t, "equal positions", Ambiguity([]int64{7, 7, 7}, 3, 9), 1)
	assertClose(t, "absent ranks after the longest list", Ambiguity([]int64{2}, 3, 9), Ambiguity([]int64{2, 10, 10}, 3, 10))
}

func TestMCC(t *testing.T) {
	assertClose(t, "C = 8", MCC(8, 0.25), 2.25)
	assertClose(t, "C below 1", MCC(0.5, 0.25), 0)
}

func TestAssociation(t *testing.T) {
	table := ContingencyTable{C: 30, X: 100, Y: 50, N: 1000}
	assertClose(t, "wmi", 100*table.WeightedMI(2000), 3.877444)
	assertClose(t, "chi2", table.ChiSquare(), 146.19883)
	assertClose(t, "llr", table.LogLikelihood(), 83.03890)
	assertClose(t, "logdice", table.LogDice(), 12.678072)

	const scale = 1e9 // χ² grows with the counts, whose products no longer fit 64 bits
	assertClose(t, "huge chi2", ContingencyTable{30 * scale, 100 * scale, 50 * scale, 1000 * scale}.ChiSquare(), 146.19883*scale)
}

func TestNegativeAssociationScoresBelowZero(t *testing.T) {
	if table := (ContingencyTable{C: 1, X: 100, Y: 500, N: 1000}); table.ChiSquare() >= 0 || table.LogLikelihood() >= 0 {
		t.Errorf("chi2 = %g, llr = %g", table.ChiSquare(), table.LogLikelihood())
	}
}

func TestSinglePairScoresZero(t *testing.T) {
	table := ContingencyTable{C: 6, X: 6, Y: 6, N: 6}
	assertClose(t, "wmi", table.WeightedMI(6), 0)
	assertClose(t, "chi2", table.ChiSquare(), 0)
	assertClose(t, "llr", table.LogLikelihood(), 0)
}
