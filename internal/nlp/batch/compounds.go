package batch

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/nlp"
)

// connector is the class of a punctuation mark that can be part of a word.
type connector uint8

const (
	hyphen    connector = iota + 1 // pre-primary
	enDash                         // blood–brain
	slash                          // TCP/IP
	middleDot                      // 冯·诺依曼
	plusSign                       // CD4+
	period                         // .NET, Ph.D.
)

func classifyConnector(form string) connector {
	switch form {
	case "-", "‐", "‑":
		return hyphen
	case "–":
		return enDash
	case "/":
		return slash
	case "·", "・", "•", "‧":
		return middleDot
	case "+", "⁺":
		return plusSign
	case ".":
		return period
	}
	return 0
}

// maxCompoundParts bounds a compound, connectors included. A longer one is a path or a list.
const maxCompoundParts = 31

// countCompoundParts returns how many words of sentence, from start, were written as one word.
func (s *typeMapping) countCompoundParts(sentence []nlp.Word, start int) int {
	getForm := func(i int) string {
		if i < 0 || i >= len(sentence) {
			return ""
		}
		return s.Types[sentence[i].Type].Form
	}
	end := start + 1
	if s.connectors[sentence[start].Type] != 0 {
		isDetached := start == 0 || sentence[start-1].SpaceAfter || !isCased(getForm(start-1))
		if s.connectors[sentence[start].Type] != period || !isDetached || sentence[start].SpaceAfter || !isExtension(getForm(end)) {
			return 1
		}
		end++
	}
	for end < len(sentence) && end-start < maxCompoundParts && !sentence[end-1].SpaceAfter && isWord(getForm(end-1)) {
		kind, left, right := s.connectors[sentence[end].Type], getForm(end-1), getForm(end+1)
		isAttached := !sentence[end].SpaceAfter && isWord(right)
		switch {
		case isAttached && joinsWords(kind, left, right):
			end += 2
		case kind == plusSign && isSymbol(left) && (!isAttached || !isCased(right) && nlp.HasLetter(right) || isSymbol(right) && len(left) > 2):
			return end + 1 - start
		case kind == period && strings.Contains(left, ".") && isSymbol(left) && isCased(left[len(left)-1:]) && startsLowerCase(right):
			return end + 1 - start
		default:
			return end - start
		}
	}
	return end - start
}

// joinsWords reports whether an unspaced connector makes one word of left and right.
func joinsWords(kind connector, left, right string) bool {
	switch kind {
	case hyphen:
		return true
	case enDash: // not a range, nor a dash before a clause
		return isCased(left) && isCased(right) && !clauseStarters[right]
	case slash: // not alternatives: and/or
		return isAcronym(left) && isAcronym(right)
	case middleDot:
		return nlp.HasLetter(left) && nlp.HasLetter(right)
	}
	return false
}

var clauseStarters = map[string]bool{
	"a": true, "an": true, "the": true, "and": true, "but": true, "or": true, "that": true, "which": true, "who": true,
	"it": true, "is": true, "are": true, "was": true, "as": true, "not": true, "in": true, "for": true, "with": true,
}

func isWord(form string) bool {
	first, _ := utf8.DecodeRuneInString(form)
	return unicode.IsLetter(first) || unicode.IsDigit(first)
}

func startsLowerCase(form string) bool {
	first, _ := utf8.DecodeRuneInString(form)
	return unicode.IsLower(first)
}

func isCased(form string) bool {
	return strings.ContainsFunc(form, func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) })
}

// isSymbol reports whether form is short and capitalized, as the symbols of ions, genes and degrees are.
func isSymbol(form string) bool { return len(form) <= 6 && 'A' <= form[0] && form[0] <= 'Z' }

// isAcronym reports whether form is a symbol with at most one lower-case letter for every two other characters.
func isAcronym(form string) bool {
	lowerCaseCount := 0
	for _, r := range form {
		if unicode.IsLower(r) {
			lowerCaseCount++
		}
	}
	return isSymbol(form) && 3*lowerCaseCount <= len(form)
}

// isExtension reports whether form can follow a leading period, as in ".NET" and ".csv".
func isExtension(form string) bool {
	return len(form) > 1 && len(form) <= 9 && (isAcronym(form) || startsLowerCase(form) || form == "Net")
}

// joinParts merges parts into one word. The last part determines its grammatical number and, if it is a noun, its
// tag.
func joinParts(types []nlp.WordType, parts []nlp.Word) nlp.WordType {
	var stem strings.Builder
	for _, part := range parts[:len(parts)-1] {
		stem.WriteString(types[part.Type].Form)
	}
	first, last := types[parts[0].Type], types[parts[len(parts)-1].Type]
	joined := nlp.WordType{Form: stem.String() + last.Form, Tag: nlp.ADJ} // well-known
	joined.Lemma = joined.Form
	switch {
	case !nlp.HasLetter(joined.Form): // 2013-14
		joined.Tag = nlp.NUM
	case !isWord(first.Form) || !isWord(last.Form) || types[parts[1].Type].Form == "/": // .NET, CD4+, TCP/IP
		joined.Tag = nlp.PROPN
	case last.Tag == nlp.NOUN || last.Tag == nlp.PROPN: // by-products
		joined.Tag, joined.Lemma = last.Tag, stem.String()+last.Lemma
	case last.Tag == nlp.NUM || first.Tag == nlp.PROPN && last.Tag != nlp.VERB && last.Tag != nlp.ADJ: // COVID-19, SK-II
		joined.Tag = nlp.PROPN
	case first.Tag == nlp.NOUN && last.Tag == nlp.ADP: // follow-up
		joined.Tag = nlp.NOUN
	}
	return joined
}
