package eval

import (
	"errors"

	"termsift/internal/nlp"
	"termsift/internal/output/labels"
)

// Judge is one person's verdicts.
type Judge map[rowID]bool

// rowID identifies a row in a judge's file, independently of whitespace and letter case.
type rowID struct{ list, domain, spelling string }

// ReadJudge parses a completed sheet, or the labels saved from a report. A row's last verdict takes precedence.
func ReadJudge(content []byte) (Judge, error) {
	text, err := extractText(content)
	if err != nil {
		return nil, err
	}
	verdicts, err := labels.Read(text)
	if err != nil {
		return nil, err
	}
	if len(verdicts) == 0 {
		return nil, errors.New("no row has a verdict; write yes or no in that column")
	}
	judge := Judge{}
	for _, label := range verdicts {
		judge[rowID{label.List, nlp.NormalizeSpelling(label.Domain), nlp.NormalizeSpelling(label.Key)}] = label.Accepted
	}
	return judge, nil
}

// classify returns the judge's verdict on r. A verdict without a domain applies to all domains.
func (j Judge) classify(l List, r row) (correct, judged bool) {
	for _, domain := range []string{nlp.NormalizeSpelling(l.Domain), ""} {
		for _, form := range []string{r.key, r.text} {
			if correct, judged = j[rowID{l.Name, domain, nlp.NormalizeSpelling(form)}]; judged {
				return correct, true
			}
		}
	}
	return false, false
}

// Panel is several judges of the same rows. A row is judged once every one of them has judged it.
type Panel []Judge

// countVotes returns the number of accepting verdicts on r, and the total number of verdicts.
func (p Panel) countVotes(l List, r row) (accepted, voteCount int) {
	for _, judge := range p {
		correct, judged := judge.classify(l, r)
		if judged {
			voteCount++
		}
		if correct {
			accepted++
		}
	}
	return accepted, voteCount
}

// ListStandards are the paper's method 1, a majority, and method 2, all the judges.
// With one or two judges they are the same.
func (p Panel) ListStandards() []Standard {
	newStandard := func(name string, minAccepted int) Standard {
		return Standard{Name: name, classify: func(l List, r row) (correct, judged bool) {
			accepted, voteCount := p.countVotes(l, r)
			return voteCount == len(p) && accepted >= minAccepted, voteCount == len(p)
		}}
	}
	switch len(p) {
	case 1:
		return []Standard{newStandard("one judge", 1)}
	case 2:
		return []Standard{newStandard("both judges", 2)}
	}
	return []Standard{newStandard("majority", len(p)/2+1), newStandard("unanimous", len(p))}
}

// Agreement is the inter-rater agreement on a list.
type Agreement struct {
	Rows     int     // judged by all
	Partial  int     // judged by only some judges; excluded from all metrics
	Pairwise float64 // the fraction of pairs of verdicts that agree
	Kappa    float64 // Fleiss's kappa; NaN when every verdict is the same
}

// ComputeAgreement computes the agreement of two or more judges on the pooled rows of the list's rankings.
func (p Panel) ComputeAgreement(l List) (Agreement, error) {
	rows, err := l.poolRows()
	var a Agreement
	acceptCount, agreeingPairs := 0, 0
	for _, r := range rows {
		switch yes, voteCount := p.countVotes(l, *r); {
		case voteCount == len(p):
			no := voteCount - yes
			a.Rows++
			acceptCount += yes
			agreeingPairs += yes*(yes-1) + no*(no-1)
		case voteCount > 0:
			a.Partial++
		}
	}
	a.Pairwise = float64(agreeingPairs) / float64(a.Rows*len(p)*(len(p)-1))
	accepted := float64(acceptCount) / float64(a.Rows*len(p))
	chance := accepted*accepted + (1-accepted)*(1-accepted)
	a.Kappa = (a.Pairwise - chance) / (1 - chance)
	return a, err
}
