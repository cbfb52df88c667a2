package query

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/mining"
	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/results"
)

// Collocates are the pairs of one relation in which a word has one role, best first.
type Collocates struct {
	Relation string
	Role     string // the word's: "head", "dependent", or "pair" when the query was both words
	POS      string // the word's tag, if it is the head of a relation whose heads have several; otherwise empty
	Pairs    []mining.Pair

	word        spelling
	isHomograph bool // the word has this role under another POS too
}

// GetCollocate returns the part of a pair that was not looked up.
func (c Collocates) GetCollocate(pair *mining.Pair) string {
	relation := relations.MustParse(c.Relation)
	switch {
	case relation.Symmetric && !c.word.matches([]byte(pair.Head)):
		return pair.Head
	case c.Role == "head":
		return pair.Dependent
	case relation.HasPreposition:
		preposition := pair.Dependent[:max(0, c.word.findPrepositionEnd([]byte(pair.Dependent)))]
		if first, _ := utf8.DecodeRuneInString(preposition); unicode.Is(unicode.Han, first) && !strings.HasPrefix(pair.Wording, pair.Head) {
			return preposition + "…" + pair.Head // a Chinese prepositional phrase usually precedes its head
		}
		return pair.Head + " " + preposition
	}
	return pair.Head
}

// findPrepositionEnd returns the index of the space before the noun of a dependent such as "out of control", or -1 if
// the noun is not s. Both the preposition and a noun from --dictionary may contain spaces.
func (s spelling) findPrepositionEnd(dependent []byte) int {
	for i, c := range dependent {
		if c == ' ' && s.mayMatch(dependent[i+1:]) && s.matches(dependent[i+1:]) {
			return i
		}
	}
	return -1
}

// Title returns the heading for the relation and role.
func (c Collocates) Title() string {
	titles := relations.MustParse(c.Relation).Titles
	title := map[string]string{"pair": titles.Pair, "head": titles.Head, "dependent": titles.Dependent}[c.Role]
	if c.isHomograph {
		return map[string]string{"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}[c.POS] + ": " + title
	}
	return title
}

// maxHomographRatio: a reading of the query gets a group of its own unless the main one is this many times as frequent.
const maxHomographRatio = 25

// splitByPOS separates the collocates of a head's word classes, such as those of the noun and the verb "risk". Pairs
// without a POS, and those of a class that is rare enough to be a tagging error, go with the most frequent class.
func (c Collocates) splitByPOS() (groups []Collocates) {
	freqs := map[string]int64{}
	for i := range c.Pairs {
		if pos := c.Pairs[i].POS; pos != "" && c.Role == "head" {
			freqs[pos] += c.Pairs[i].Freq
		}
	}
	if len(freqs) == 0 {
		return []Collocates{c}
	}
	classes := slices.SortedFunc(maps.Keys(freqs), func(a, b string) int { return cmp.Or(cmp.Compare(freqs[b], freqs[a]), strings.Compare(a, b)) })
	minFreq := freqs[classes[0]] / maxHomographRatio
	classes = slices.DeleteFunc(classes, func(pos string) bool { return freqs[pos] <= minFreq })
	for _, pos := range classes {
		groups = append(groups, Collocates{Relation: c.Relation, Role: c.Role, POS: pos, word: c.word, isHomograph: len(classes) > 1})
	}
	for _, pair := range c.Pairs {
		group := &groups[max(0, slices.Index(classes, pair.POS))]
		group.Pairs = append(group.Pairs, pair)
	}
	return groups
}

func (c Collocates) sumFrequencies() (total int64) {
	for i := range c.Pairs {
		total += c.Pairs[i].Freq
	}
	return total
}

// buildSketch returns a word's collocates, its most frequent role first.
func buildSketch(ctx context.Context, run *results.Run, domain results.Domain, query string) ([]Collocates, error) {
	target := spelling(nlp.NormalizeSpelling(query))
	byRelation, err := results.MapConcurrently(run.ListRelations(), func(relation string) ([]Collocates, error) {
		var roles, groups []Collocates
		for _, role := range []string{"pair", "dependent", "head"} {
			roles = append(roles, Collocates{Relation: relation, Role: role, word: target})
		}
		definition := relations.MustParse(relation)
		pairs, err := results.FilterRows(ctx, run, domain.PairsFile(relation), results.PairColumns, results.AllRows, func(row *results.Row) bool {
			head, dependent := row.Cell("head"), row.Cell("dependent")
			if definition.HasPreposition && target.findPrepositionEnd(dependent) >= 0 {
				return true
			}
			if !target.mayMatch(head) && !target.mayMatch(dependent) ||
				target.hasDifferentPrefix(head) && target.hasDifferentPrefix(dependent) && target.hasDifferentPrefix(row.Cell("wording")) {
				return false
			}
			return target.matchRoles(definition, string(head), string(dependent), string(row.Cell("wording"))) != [3]bool{}
		})
		for _, pair := range pairs {
			for i, hasRole := range target.matchRoles(definition, pair.Head, pair.Dependent, pair.Wording) {
				if hasRole {
					roles[i].Pairs = append(roles[i].Pairs, pair)
				}
			}
		}
		for _, role := range roles {
			if role.Pairs != nil {
				groups = append(groups, role.splitByPOS()...)
			}
		}
		return groups, err
	})
	groups := slices.Concat(byRelation...)
	slices.SortStableFunc(groups, func(a, b Collocates) int { return cmp.Compare(b.sumFrequencies(), a.sumFrequencies()) })
	return dropRarePairReadings(groups), err
}

// dropRarePairReadings removes the pairs that only spell a much more frequent word, such as 问 + 题 for 问题.
// groups must be in descending order of frequency.
func dropRarePairReadings(groups []Collocates) []Collocates {
	if len(groups) == 0 || groups[0].Role == "pair" {
		return groups
	}
	minFreq := groups[0].sumFrequencies() / maxHomographRatio
	return slices.DeleteFunc(groups, func(c Collocates) bool { return c.Role == "pair" && c.sumFrequencies() <= minFreq })
}

// matchRoles reports whether the spelling is the whole pair, its dependent and its head.
func (s spelling) matchRoles(relation *relations.Relation, head, dependent, wording string) [3]bool {
	target, isDependent := string(s), s.matches([]byte(dependent))
	if relation.HasPreposition {
		isDependent = s.findPrepositionEnd([]byte(dependent)) >= 0
	}
	head, dependent = nlp.NormalizeSpelling(head), nlp.NormalizeSpelling(dependent)
	isPair := head+dependent == target || dependent+head == target || nlp.NormalizeSpelling(wording) == target
	if relation.Symmetric { // both positions are one role, and a word is not its own collocate
		return [3]bool{isPair, false, (head == target) != isDependent}
	}
	return [3]bool{isPair, isDependent, head == target}
}
