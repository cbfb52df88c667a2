package ranking

import (
	"os"
	"slices"

	"termsift/internal/mining"
	"termsift/internal/mining/classifier"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp/langregistry"
)

// scoreTerms reads the frequencies of the shortlist's words and its evidence, and classifies each term.
// It also returns the terms by their spellings.
func scoreTerms(stats *corpusstats.Stats, rows *lists.Stream, l lists.ID, entries []lists.Entry) ([]*shortlistedTerm, *spellingIndex, error) {
	words := stats.Domains[l.Domain()].Words
	domain, err := classifier.NewDomain(stats.Parameters.Language, mining.Frequency{Freq: words, OutsideFreq: stats.DomainWords - words}, stats.Domains[l.Domain()].Pages)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		domain.AddKey(entry.Key, entry.Freq)
	}
	for word, value := range rows.ReadSection(l, lists.WordSection) {
		domain.SetWordFrequency(word, mining.Frequency{Freq: value.Int(), OutsideFreq: value.Int()})
	}
	terms := make([]*shortlistedTerm, 0, len(entries))
	err = evidence.ForEachMerged(rows, l, entries, func(i int, e *evidence.Evidence) {
		t := &shortlistedTerm{Term: entries[i].DecodeTerm(), pages: e.CountPages(), forms: slices.Clone(e.SortForms())}
		t.abbreviation, t.definition = e.GetGlossaryFields()
		t.contexts = domain.SummarizeContexts(e, t.Freq)
		for i := range t.forms[1:] {
			t.forms[i+1].Example = evidence.Example{}
		}
		terms = append(terms, t)
	})
	if err != nil {
		return nil, nil, err
	}
	spellings := findVariants(terms, langregistry.Get(stats.Parameters.Language))
	for _, t := range terms {
		t.prediction = domain.Classify(t.toCandidate())
		t.termhood = mining.RoundScore(t.prediction.Termhood)
	}
	if directory := os.Getenv(classifier.DumpDirectoryVariable); directory != "" {
		var candidates []*classifier.Candidate
		for _, t := range terms {
			if t.canonical == t {
				candidates = append(candidates, t.toCandidate())
			}
		}
		err = domain.DumpFeatures(directory, stats.Domains[l.Domain()].Name, candidates)
	}
	return terms, spellings, err
}

func (t *shortlistedTerm) toCandidate() *classifier.Candidate {
	candidate := &classifier.Candidate{Term: t.Term, Forms: t.forms, Contexts: t.contexts}
	candidate.Frequency = t.groupFrequency
	return candidate
}
