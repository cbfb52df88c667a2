package query

import (
	"cmp"
	"slices"

	"termsift/internal/mining"
)

// minPreference is the difference in logDice from which a collocate prefers one word: 2 is four times the association.
const minPreference = 2

// Comparison sets the collocates of two words side by side.
type Comparison struct {
	First  string     `json:"first"`
	Second string     `json:"second"`
	Groups []Contrast `json:"groups"`
}

// Contrast is the collocates of one relation and role, each list with the most typical first.
type Contrast struct {
	Relation     string              `json:"relation"`
	Role         string              `json:"role"`
	Title        string              `json:"title"`
	PreferFirst  []ContrastCollocate `json:"prefer_first"`
	Shared       []ContrastCollocate `json:"shared"`
	PreferSecond []ContrastCollocate `json:"prefer_second"`

	frequency int64 // with the rarer of the two words
}

// ContrastCollocate is a collocate's frequency with each word. 0 means below the run's threshold.
type ContrastCollocate struct {
	Collocate  string `json:"collocate"`
	FreqFirst  int64  `json:"freq_first"`
	FreqSecond int64  `json:"freq_second"`

	rank int64
}

// Compare contrasts the sketches of two results, the relations that both words use most first.
func Compare(first, second Result) Comparison {
	comparison := Comparison{First: first.Query, Second: second.Query, Groups: []Contrast{}}
	for _, a := range first.Sketch {
		index := slices.IndexFunc(second.Sketch, func(b Collocates) bool {
			return a.Relation == b.Relation && a.Role == b.Role && a.POS == b.POS
		})
		if index >= 0 && a.Role != "pair" {
			comparison.Groups = append(comparison.Groups, contrastCollocates(a, second.Sketch[index]))
		}
	}
	slices.SortStableFunc(comparison.Groups, func(a, b Contrast) int { return cmp.Compare(b.frequency, a.frequency) })
	return comparison
}

func contrastCollocates(a, b Collocates) Contrast {
	contrast := Contrast{Relation: a.Relation, Role: a.Role, Title: a.Title(), frequency: min(a.sumFrequencies(), b.sumFrequencies())}
	contrast.PreferFirst, contrast.Shared, contrast.PreferSecond = []ContrastCollocate{}, []ContrastCollocate{}, []ContrastCollocate{}
	pairsByCollocate := map[string][2]mining.Pair{}
	for side, collocates := range []Collocates{a, b} {
		for _, pair := range collocates.Pairs {
			collocate := collocates.GetCollocate(&pair)
			pairs := pairsByCollocate[collocate]
			pairs[side] = pair
			pairsByCollocate[collocate] = pairs
		}
	}
	for collocate, pairs := range pairsByCollocate {
		row := ContrastCollocate{Collocate: collocate, FreqFirst: pairs[0].Freq, FreqSecond: pairs[1].Freq}
		list := &contrast.Shared
		switch difference := pairs[0].LogDice - pairs[1].LogDice; {
		case row.FreqSecond == 0 || row.FreqFirst > 0 && difference >= minPreference:
			list, row.rank = &contrast.PreferFirst, pairs[0].Rank
		case row.FreqFirst == 0 || difference <= -minPreference:
			list, row.rank = &contrast.PreferSecond, pairs[1].Rank
		default:
			row.rank = pairs[0].Rank + pairs[1].Rank
		}
		*list = append(*list, row)
	}
	for _, list := range [][]ContrastCollocate{contrast.PreferFirst, contrast.Shared, contrast.PreferSecond} {
		slices.SortFunc(list, func(x, y ContrastCollocate) int {
			return cmp.Or(cmp.Compare(x.rank, y.rank), cmp.Compare(x.Collocate, y.Collocate))
		})
	}
	return contrast
}
