package alignment

import (
	"slices"
	"strings"
	"unicode"

	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

const maxGlossWords = 6

func isOpeningParenthesis(form string) bool { return form == "(" || form == "（" }

// AddGlosses adds a row for SelectEquivalents for each term of a batch that is followed by its translation in
// parentheses, in either order: 单文件组件 (Single-File Component), or Single-File Component (单文件组件).
func AddGlosses(out RowWriter, b *batch.Batch) {
	for _, page := range b.Pages {
		if page.Domain == "" {
			continue
		}
		forEachSentence(b, page, func(span batch.Span, _ []batch.Triple) {
			tokens := b.Tokens[span.Start:span.End]
			for i, token := range tokens {
				if i == 0 || !isOpeningParenthesis(b.Types[token.Type()].Form) {
					continue
				}
				if gloss, ok := parseGloss(b, tokens[:i], tokens[i+1:]); ok {
					text := b.Text(tokens[:min(len(tokens), i+maxSegmentTokens)][max(0, i-maxSegmentTokens):])
					gloss.glossCount, gloss.examples = 1, [2]string{gloss.english, text}
					addRow(out, page.Domain, termRow, computePhraseKey(gloss.english), gloss)
				}
			}
		})
	}
}

// parseGloss returns the gloss whose opening parenthesis is between the tokens before and after.
func parseGloss(b *batch.Batch, before, after []batch.Token) (gloss rendering, ok bool) {
	after = after[:min(len(after), 4*maxGlossWords)]
	end := slices.IndexFunc(after, func(token batch.Token) bool { return strings.ContainsAny(b.Types[token.Type()].Form, ")）") })
	if end <= 0 {
		return gloss, false
	}
	inside := b.Text(after[:end])
	for _, label := range []string{"英语：", "英文：", "英語："} {
		inside = strings.TrimPrefix(inside, label)
	}
	if i := strings.IndexAny(inside, ",，;；"); i >= 0 { // an abbreviation may follow
		inside = inside[:i]
	}
	inside = strings.TrimSpace(inside)
	for len(before) > 0 && strings.Trim(b.Types[before[len(before)-1].Type()].Form, `”"」》*_`) == "" {
		before = before[:len(before)-1]
	}
	switch {
	case len(before) == 0:
		return gloss, false
	case isEnglishPhrase(inside) && hasHan(b.Types[before[len(before)-1].Type()].Form): // after Latin text, it spells out an abbreviation
		return findChineseTerm(b, before, inside)
	case inside != "" && !strings.ContainsFunc(inside, func(r rune) bool { return !isHan(r) }):
		return findEnglishTerm(b, before, inside)
	}
	return gloss, false
}

// isEnglishPhrase is false for abbreviations, identifiers and sentences.
func isEnglishPhrase(text string) bool {
	return len(strings.Fields(text)) <= maxGlossWords && len(text) > 2 && strings.ContainsFunc(text, unicode.IsLower) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.Is(unicode.Latin, r) && r != ' ' && r != '-' })
}

func listContentStems(phrase string) []string {
	words := strings.FieldsFunc(nlp.Fold(phrase), func(r rune) bool { return !isAlphanumeric(r) })
	return listStems(strings.Join(slices.DeleteFunc(words, func(word string) bool { return stopWords[word] }), " "))
}

// listLooseStems extends listTranslationStems with the translations of each part of one or two characters.
func listLooseStems(word string) []string {
	stems, characters := listTranslationStems(word), []rune(word)
	for i := 0; i < len(characters) && hasHan(word); i++ {
		for _, part := range [][]rune{characters[i : i+1], characters[i:min(i+2, len(characters))]} {
			for _, translation := range lookUpWord(string(part)) {
				stems = append(stems, computeStem(translation))
			}
		}
	}
	return stems
}

// findChineseTerm finds where the term that ends before starts. The term extends to the first word that translates
// a word of phrase, and then by a word for each leading English word that the dictionary did not match.
func findChineseTerm(b *batch.Batch, before []batch.Token, phrase string) (gloss rendering, ok bool) {
	stems := listContentStems(phrase)
	isMatched, matchCount := make([]bool, len(stems)), 0
	start, limit := len(before), len(before)
	for ; limit > max(0, len(before)-2*len(stems)-1) && matchCount < len(stems); limit-- {
		wordType := b.Types[before[limit-1].Type()]
		if !strings.ContainsFunc(wordType.Form, isAlphanumeric) || stopWords[wordType.Form] && (limit == len(before) || wordType.Form != "的") {
			break
		}
		translations := listLooseStems(nlp.Fold(wordType.Form))
		for i, stem := range stems {
			if !isMatched[i] && slices.Contains(translations, stem) {
				isMatched[i], matchCount, start = true, matchCount+1, limit-1
			}
		}
	}
	isDelimited := limit == 0 || strings.ContainsAny(b.Types[before[limit-1].Type()].Form, `“"「《*`)
	if matchCount == 0 && isDelimited && limit > 0 { // the quotation marks delimit a term that the dictionary lacks
		start = limit
	} else if matchCount == 0 || matchCount*3 < len(stems) {
		return gloss, false
	}
	for i := 0; i < len(stems) && !isMatched[i] && start > limit && len(before)-start < len(stems); i++ {
		if wordType := b.Types[before[start-1].Type()]; stopWords[wordType.Form] || !slices.Contains(termTags, wordType.Tag) {
			break
		}
		start--
	}
	gloss = rendering{chinese: b.Text(before[start:]), english: phrase, quality: computeGlossQuality(matchCount, len(stems))}
	// Each English word takes about two characters; a much longer phrase has matched an unrelated word.
	return gloss, hasHan(gloss.chinese) && len(before)-start <= 2*len(stems) && len([]rune(gloss.chinese)) > 1
}

var termTags = []nlp.Tag{nlp.NOUN, nlp.PROPN, nlp.ADJ, nlp.VERB, nlp.PART, nlp.X}

// findEnglishTerm takes the longest run of words at the end of before that starts with a translation of part of phrase.
func findEnglishTerm(b *batch.Batch, before []batch.Token, phrase string) (gloss rendering, ok bool) {
	translations := listLooseStems(phrase)
	start, matchCount := len(before), 0
	for i := len(before) - 1; i >= max(0, len(before)-maxGlossWords, start-2); i-- {
		form := b.Types[before[i].Type()].Form
		if form != "-" && (!isEnglishPhrase(form) || stopWords[nlp.Fold(form)]) {
			break
		}
		for _, stem := range listStems(nlp.Fold(form)) {
			if slices.Contains(translations, stem) {
				start, matchCount = i, matchCount+1
			}
		}
	}
	gloss = rendering{chinese: phrase, english: b.Text(before[start:])}
	stemCount := len(listContentStems(gloss.english))
	gloss.quality = computeGlossQuality(matchCount, stemCount)
	return gloss, matchCount > 0 && len([]rune(phrase)) <= 3*stemCount+1
}

func computeGlossQuality(matchCount, stemCount int) int64 {
	return int64(qualityScale/2 + qualityScale/2*min(matchCount, stemCount)/max(stemCount, 1))
}
