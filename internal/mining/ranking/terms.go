// Package ranking puts terms and collocations in their final order.
package ranking

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"termsift/internal/engine/radix"
	"termsift/internal/mining"
	"termsift/internal/mining/classifier"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/glossary"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp"
)

// maxVariants is the maximum number of variants listed in a row.
const maxVariants = 12

// shortlistedTerm is a term with the summary of its evidence.
type shortlistedTerm struct {
	lists.Term
	pages                    int64
	forms                    []evidence.Form // the most frequent first; only that one keeps its example
	abbreviation, definition string
	contexts                 classifier.Contexts
	prediction               classifier.Prediction
	termhood                 float64
	isFragment               bool             // see markFragments
	canonical                *shortlistedTerm // the term that it is a variant of, or itself
	groupFrequency           mining.Frequency // of it and its variants
}

// RankedTerm is a row of a term list, without its rank.
type RankedTerm struct {
	mining.Term
	IsVariant    bool // it is folded into another row, or is a fragment of one
	IsSingleWord bool
}

// RankTerms returns all terms of a list in their final order: the shortlist, and then the other entries.
// The iterator reads rows, and reuses the row that it yields.
func RankTerms(stats *corpusstats.Stats, rows *lists.Stream, l lists.ID, shortlist []lists.Entry) (iter.Seq[*RankedTerm], error) {
	terms, spellings, err := scoreTerms(stats, rows, l, shortlist)
	if err != nil {
		return nil, err
	}
	shouldFold := stats.Parameters.Rank == lists.ByTermhood
	if shouldFold {
		foldVariants(terms)
		markFragments(terms)
		getKey := func(t *shortlistedTerm) uint64 { return radix.GetDescendingKey(t.termhood) }
		radix.SortByKey(terms, getKey, func(a, b *shortlistedTerm) int {
			return cmp.Or(strings.Compare(lists.FormatKey(a.Key), lists.FormatKey(b.Key)), strings.Compare(a.Key, b.Key))
		})
	}
	return func(yield func(*RankedTerm) bool) {
		var row RankedTerm
		for _, t := range terms {
			if row = (RankedTerm{t.toRowWithEvidence(), shouldFold && (t.canonical != t || t.isFragment || t.prediction.IsCode), isSingleWord(t.Key)}); !yield(&row) {
				return
			}
		}
		for entry := range rows.ReadEntriesAfter(l, len(shortlist)) {
			row.Term = entry.DecodeTerm().ToRow()
			row.Term.Term, row.IsSingleWord = nlp.SpellKey(entry.Key), isSingleWord(entry.Key)
			if row.IsVariant = shouldFold && spellings.hasVariant(row.Key); !yield(&row) {
				return
			}
		}
	}, nil
}

func isSingleWord(key string) bool { return !strings.Contains(key, nlp.KeySeparator) }

func (t *shortlistedTerm) toRowWithEvidence() mining.Term {
	row, form := t.ToRow(), t.forms[0]
	row.Term, row.Example, row.Source = form.Text, form.Example.Text, form.Example.Source
	row.Pages, row.Termhood = t.pages, mining.Known(t.termhood)
	row.Type, row.Confidence = mining.TypeTerm, mining.Known(t.prediction.RoundConfidence())
	if t.prediction.IsName {
		row.Type = mining.TypeName
	}
	row.Headword, row.Abbreviation, row.Definition = row.Term, t.abbreviation, t.definition
	if row.Abbreviation == row.Term { // that of a variant
		row.Abbreviation = ""
	}
	if len(t.forms) > 1 && !t.prediction.IsName {
		forms := make([]glossary.Form, len(t.forms))
		for i, form := range t.forms {
			forms[i] = glossary.Form{Text: form.Text, Count: form.Count}
		}
		row.Headword = glossary.ChooseHeadword(row.Key, forms)
	}
	for _, other := range t.forms[1:] {
		if other.Text != row.Term && len(row.Variants) < maxVariants && !slices.Contains(row.Variants, other.Text) {
			row.Variants = append(row.Variants, other.Text)
		}
	}
	return row
}
