package report

import (
	"bytes"
	"fmt"
	"iter"
	"strings"
	"testing"

	"termsift/internal/mining"
	"termsift/internal/mining/candidate"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/output/results"
	"termsift/internal/storage"
	"termsift/internal/testutil/runtest"
)

// decisionPairCount is the number of rows in the sketch of "decision". It exceeds maxFullPairRows.
const decisionPairCount = maxFullPairRows + 20

// writeNewsRun writes an English run with every kind of list, to which the domain "virus" was added.
func writeNewsRun(t testing.TB) (*results.Run, Sources) {
	run := runtest.Write(t, []runtest.Domain{
		{Name: "policy", Listed: []mining.Term{
			{Term: "asylum officer", Key: "asylum officer", Freq: 80, Pages: 40, Type: mining.TypeTerm, Confidence: mining.Known(0.9)},
			{Term: "Obamacare repeal", Key: "obamacare repeal", Freq: 120, Pages: 20, Ambiguity: 0.3, Type: mining.TypeTerm, Confidence: mining.Known(0.7)},
			{Term: "ICE agents", Key: "ice agent", Freq: 50, Type: mining.TypeTerm},
			{Term: "Affordable Care Act", Key: "affordable care act", Freq: 40, Type: mining.TypeName, Abbreviation: "ACA"},
		}},
		{Name: "virus", Listed: []mining.Term{
			{
				Term: "social distancing", Key: "social distancing", Freq: 9_000_000, Type: mining.TypeTerm, Confidence: mining.Known(0.95),
				Example: "Officials in Massachusetts, unsurprisingly, urged social distancing.", Source: "page0", Definition: "Social distancing means keeping apart.",
			},
			{Term: "personal protective equipment", Key: "personal protective equipment", Freq: 300, Type: mining.TypeTerm, Abbreviation: "PPE"},
			{Term: "face masks", Key: "face mask", Headword: "face mask", Freq: 200, Type: mining.TypeTerm, Example: "They wear face masks.", Source: "page0"},
		}},
	}, createNewsPairs())
	run.Settings = results.Settings{Language: "en", Rank: "termhood", Pattern: candidate.Standard, MinWords: 2, MaxWords: 7}
	virus := &run.Domains[1]
	virus.Keywords, virus.Equivalents, virus.CollocationEquivalents = 1, 2, 1
	writeRows(t, run, virus.CollocationEquivalentsFile(), results.EquivalentColumns, mining.Equivalent{Rank: 1, English: "apply a law", Chinese: "适用法律"})
	writeRows(t, run, virus.KeywordsFile(), results.TermColumns, mining.Term{Rank: 1, Term: "ventilator", Key: "ventilator", Freq: 70})
	writeRows(t, run, virus.EquivalentsFile(), results.EquivalentColumns,
		mining.Equivalent{Rank: 1, English: "face masks", Chinese: "面具", Confidence: 0.6, Segments: 9, Alternatives: []string{"口罩 (4)"}},
		mining.Equivalent{Rank: 2, English: "ventilator", Chinese: "呼吸机", Confidence: 0.5, Segments: 5, ExampleEnglish: "A ventilator.", ExampleChinese: "一台呼吸机。"})
	writeRows(t, run, results.ChangesFile, results.ChangeColumns,
		results.Change{List: results.TermsList, Domain: "policy", Key: "ice agent", Change: results.New, FreqAfter: 50, LLR: 40},
		results.Change{List: results.TermsList, Domain: "virus", Key: "social distancing", Change: results.New, FreqAfter: 900},
		results.Change{List: results.TermsList, Domain: "virus", Key: "face mask", Change: results.New, FreqAfter: 200},
		results.Change{
			List: "obj", Key: "make decision", Change: results.Falling, FreqBefore: 1568, FreqAfter: 1609,
			PerMillionBefore: mining.Known(523), PerMillionAfter: mining.Known(402), LLR: -55,
		},
		results.Change{List: "prep", Key: "decision on care", Change: results.New, FreqAfter: 9, LLR: 20})
	previous := &results.Run{Manifest: results.Manifest{Domains: run.Domains[:1]}}
	return run, Sources{Previous: previous, Text: createText("virus",
		"They/PRON wear/VERB face/NOUN masks/NOUN/mask ./PUNCT",
		"Nurses/NOUN/nurse made/VERB/make a/DET face/NOUN mask/NOUN ./PUNCT",
		"Children/NOUN/child applied/VERB/apply for/ADP face/NOUN masks/NOUN/mask ./PUNCT",
		"Face/NOUN masks/NOUN/mask",
		"She/PRON tries/VERB/try caring/VERB/care ,/PUNCT and/CCONJ applied/VERB/apply applied/ADJ decisions/NOUN/decision ./PUNCT",
	)}
}

func createNewsPairs() map[string][]mining.Pair {
	pairs := map[string][]mining.Pair{}
	addPair := func(relation, head, dependent, wording string) {
		example := "After a long and rather inconclusive debate, they " + wording + " before the end of the parliamentary session."
		pairs[relation] = append(pairs[relation], mining.Pair{Head: head, Dependent: dependent, Freq: 9, Wording: wording, Example: example, Source: "page1"})
	}
	for _, words := range [][2]string{{"make", "decision"}, {"apply", "law"}, {"eat", "apple"}, {"try", "case"}, {"take", "trip"}, {"drive", "car"}, {"raise", "child"}} {
		addPair("obj", words[0], words[1], words[0]+" a "+words[1])
	}
	for i := range decisionPairCount - 4 {
		addPair("amod", "decision", fmt.Sprint("adjective", i), fmt.Sprint("adjective", i, " decision"))
	}
	addPair("amod", "science", "applied", "applied science")
	addPair("advmod", "care", "deeply", "care deeply")
	addPair("prep", "decision", "on care", "decision on care")
	addPair("prep", "work", "on site", "work on site")
	addPair("prep", "work", "of art", "work of art")
	pairs["prep"][1].POS, pairs["prep"][2].POS = "VERB", "NOUN"
	addPair("conj", "decision", "decision", "decisions and decisions")
	addPair("conj", "action", "decision", "actions and decisions")
	addPair("conj", "decision", "opinion", "decision or opinion")
	return pairs
}

func writeRows[T any](t testing.TB, run *results.Run, name string, columns []results.Column[T], rows ...T) {
	err := results.WriteTable(t.Context(), storage.Join(run.Directory, name), columns, func(table *results.TableWriter[T]) error {
		for _, row := range rows {
			table.Write(&row)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// createText returns one batch with a page for each sentence, whose words are written as form/TAG or form/TAG/lemma.
func createText(domain string, sentences ...string) iter.Seq2[*batch.Batch, error] {
	tags := map[string]nlp.Tag{
		"NOUN": nlp.NOUN, "VERB": nlp.VERB, "ADJ": nlp.ADJ, "PRON": nlp.PRON, "DET": nlp.DET, "ADP": nlp.ADP, "CCONJ": nlp.CCONJ, "PUNCT": nlp.PUNCT,
	}
	b := &batch.Batch{Types: []nlp.WordType{{Tag: nlp.X}}, Tokens: []batch.Token{batch.Boundary}}
	for i, sentence := range sentences {
		start := uint32(len(b.Tokens))
		for word := range strings.FieldsSeq(sentence) {
			fields := strings.Split(word, "/")
			fields = append(fields, fields[0])
			if fields[1] == "PUNCT" {
				b.Tokens[len(b.Tokens)-1] &^= 1 // no space before it
			}
			b.Tokens = append(b.Tokens, batch.Token(len(b.Types)<<1|1))
			b.Types = append(b.Types, nlp.WordType{Form: fields[0], Tag: tags[fields[1]], Lemma: fields[2]})
		}
		b.Tokens = append(b.Tokens, batch.Boundary)
		b.Pages = append(b.Pages, batch.Page{Domain: domain, Source: fmt.Sprint("page", i), Tokens: batch.Span{Start: start, End: uint32(len(b.Tokens))}})
	}
	return func(yield func(*batch.Batch, error) bool) { yield(b, nil) }
}

func renderReport(t testing.TB, run *results.Run, sources Sources) []byte {
	t.Helper()
	var page bytes.Buffer
	if err := Write(t.Context(), &page, run, sources); err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}
