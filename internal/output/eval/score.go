package eval

import (
	"math"

	"termsift/internal/output/labels"
)

// Standard is the ground truth: a gold list, or the judges' verdicts combined by one of the paper's methods.
type Standard struct {
	Name     string
	classify func(List, row) (correct, judged bool)
	// complete is set if every row is judged, so that a position past the end of a list counts as incorrect.
	complete bool
}

// Scores are the metrics of one list's rankings under one Standard. Fractions are in [0, 1].
type Scores struct {
	List
	Standard string
	Judged   int // distinct rows with a verdict, in any ranking
	Correct  int // judged rows that are correct
	Curves   []Curve
}

// ComputeBaseline is the precision of the judged rows in a random order.
func (s Scores) ComputeBaseline() float64 { return float64(s.Correct) / float64(s.Judged) }

// Curve is the quality of one ranking.
type Curve struct {
	Ranking          string
	Judged           int
	AveragePrecision float64
	// Precision and Recall are indexed by the cutoff, in percent of the list. Precision is NaN before the first judged
	// row.
	Precision, Recall [101]float64
}

// Score evaluates each ranking of the list. Terms keep their ranks whether judged or not, as in the paper's "first
// 100". Collocations are judged by sample, so only their judged rows are ranked.
func (l List) Score(standard Standard) (Scores, error) {
	ranked, err := l.rankRows(func(r row) bool {
		if l.Name == labels.Terms {
			return true
		}
		_, judged := standard.classify(l, r)
		return judged
	})
	if err != nil {
		return Scores{}, err
	}
	judged, correct := map[string]bool{}, map[string]bool{}
	for _, rows := range ranked {
		for _, r := range rows {
			if isCorrect, isJudged := standard.classify(l, *r); isJudged {
				judged[r.goldForm] = true
				if isCorrect {
					correct[r.goldForm] = true
				}
			}
		}
	}
	scores := Scores{List: l, Standard: standard.Name, Judged: len(judged), Correct: len(correct)}
	for i, rows := range ranked {
		curve := l.computeCurve(rows, standard, max(len(correct), 1))
		curve.Ranking = l.Rankings[i]
		scores.Curves = append(scores.Curves, curve)
	}
	return scores, nil
}

func (l List) computeCurve(rows []*row, standard Standard, correctCount int) Curve {
	length := len(rows)
	if l.Name == labels.Terms {
		length = l.depth
	}
	var curve Curve
	hits := map[string]bool{} // a duplicate form counts as correct only once
	index := 0
	for percent := range curve.Precision {
		cutoff := length * percent / 100
		for ; index < min(cutoff, len(rows)); index++ {
			r := rows[index]
			correct, judged := standard.classify(l, *r)
			if judged {
				curve.Judged++
			}
			if correct && !hits[r.goldForm] {
				hits[r.goldForm] = true
				curve.AveragePrecision += float64(len(hits)) / float64(curve.Judged) / float64(correctCount)
			}
		}
		denominator := curve.Judged
		if standard.complete {
			denominator = cutoff
		}
		curve.Precision[percent] = math.NaN()
		if denominator > 0 {
			curve.Precision[percent] = float64(len(hits)) / float64(denominator)
		}
		curve.Recall[percent] = float64(len(hits)) / float64(correctCount)
	}
	return curve
}
