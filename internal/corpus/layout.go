package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/nlp/langregistry"
)

// repairLayout undoes what PDF extraction, OCR and word segmenters do to clean text.
func repairLayout(text string) string { return joinSpacedChinese(joinHyphenatedWords(text)) }

// joinHyphenatedWords moves the second half of each word that a hyphen breaks at a line's end up to the first half.
// The line break stays, after the word, because the tokenizer infers hard wrapping from line widths.
func joinHyphenatedWords(text string) string {
	var output strings.Builder
	var pageWords map[string]bool
	copiedLength := 0
	for offset := 0; ; {
		index := strings.IndexByte(text[offset:], '\n')
		if index < 0 {
			break
		}
		line := strings.TrimRight(text[offset:offset+index], " ")
		lineEnd := offset + len(line)
		offset += index + 1
		hyphen, hyphenWidth := utf8.DecodeLastRuneInString(line)
		if hyphen != '-' && hyphen != '‐' {
			continue
		}
		line = line[:len(line)-hyphenWidth]
		left := line[len(strings.TrimRightFunc(line, isLatinLetter)):]
		rest := strings.TrimLeft(text[offset:], " ")
		if next := strings.TrimLeft(strings.TrimPrefix(rest, "\n"), " "); next != "" && next[0] >= 'a' && next[0] <= 'z' {
			rest = next // OCR output has a blank line after each line
		}
		right := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isLatinLetter))]
		if left == "" || right == "" || right == "and" || right == "or" { // pre- and post-war
			continue
		}
		if pageWords == nil {
			pageWords = collectWords(text)
		}
		output.WriteString(text[copiedLength : lineEnd-hyphenWidth])
		if isCompound(left, right, strings.HasSuffix(line, "-"+left) || strings.HasPrefix(rest[len(right):], "-"), pageWords) {
			output.WriteByte('-')
		}
		copiedLength = len(text) - len(rest)
		offset = copiedLength
		if end := strings.IndexAny(rest, " \n"); end >= 0 && rest[end] == ' ' {
			output.WriteString(rest[:end] + "\n")
			copiedLength += end + 1
			offset = copiedLength
		}
	}
	if copiedLength == 0 {
		return text
	}
	return output.String() + text[copiedLength:]
}

func isLatinLetter(r rune) bool { return r < 0x250 && unicode.IsLetter(r) }

// collectWords returns the words and hyphenated compounds of text, in lower case.
func collectWords(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r != '-' && !isLatinLetter(r) }) {
		words[word] = true
	}
	return words
}

// isCompound reports whether the hyphen between left and right belongs to the word. The page's own spelling takes
// precedence over general English.
func isCompound(left, right string, hasOtherHyphen bool, pageWords map[string]bool) bool {
	hasInnerCapital := unicode.IsUpper([]rune(right)[0]) && left != strings.ToUpper(left) // Navier-Stokes
	left, right = strings.ToLower(left), strings.ToLower(right)
	isKnown := func(word string, minRate float64) bool {
		rates := langregistry.Get("en").Background // nouns are listed in the singular
		return max(rates.LookUpRate(word), rates.LookUpRate(strings.TrimSuffix(word, "s"))) > minRate
	}
	const commonWordRate = 2e-6
	switch {
	case pageWords[left+right]:
		return false
	case pageWords[left+"-"+right], hasInnerCapital, len(left) == 1:
		return true
	case len(left) > 2 && len(right) > 3 && isKnown(left, commonWordRate) && isKnown(right, commonWordRate):
		return !isKnown(left+right, 0) || hasOtherHyphen
	}
	return hasOtherHyphen && !isKnown(left+right, 0) && len(right) > 2 && isKnown(right, 0)
}
