package analyzer

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/nlp"
)

// spelling holds a treebank's word-splitting rules for text with spaces. All keys except Abbreviations are folded.
type spelling struct {
	Abbreviations map[string]bool // "Dr."
	Prefixes      map[string]bool // prefixes that keep their hyphen: "non"
	Clitics       map[string]bool // "n't", or "l'" at the start
	Fused         map[string]int  // "gonna", mapped to the length of its first word in characters
}

const hyphens = "-‐‑"

// A telephone number or a date is one word, and a range is three.
var numberWithHyphens = regexp.MustCompile(`^(?:\d{3}-\d{4}|\d+(?:-\d+){2,})$`)

// A time of day is two words, although other numbers keep their suffix: 5W, 1.6L.
var timeOfDay = regexp.MustCompile(`^\d\d?(?:[:.]\d\d)?[ap]m$`)

// A token of more than maxParts parts is an identifier or a URL slug, and is not split.
const maxParts = 15

// splitToken returns the words of a token, or nil if it is one word.
func (s *spelling) splitToken(token string) []string {
	var parts []string
	start := 0
	for i, r := range token {
		end := i + utf8.RuneLen(r)
		if strings.ContainsRune(hyphens, r) && start < i && end < len(token) &&
			!s.Prefixes[foldString(token[start:i])] && !numberWithHyphens.MatchString(token) {
			parts = append(s.appendSplit(parts, token[start:i]), token[i:end])
			start = end
		}
	}
	if parts = s.appendSplit(parts, token[start:]); len(parts) == 1 || len(parts) > maxParts {
		return nil
	}
	return parts
}

// appendSplit appends a word, in two parts or more if it is fused or has clitics.
func (s *spelling) appendSplit(parts []string, word string) []string {
	folded := foldString(word)
	splitIndex := s.Fused[folded]
	if strings.HasSuffix(folded, "m") && timeOfDay.MatchString(folded) {
		splitIndex = len(folded) - len("pm")
	} else if splitIndex == 0 && strings.Contains(folded, "'") {
		characters := 0
		for i := range folded {
			if i > 0 && (s.Clitics[folded[i:]] || folded[i-1] == '\'' && s.Clitics[folded[:i]]) {
				splitIndex = characters
				break
			}
			characters++
		}
	}
	if splitIndex == 0 {
		return append(parts, word)
	}
	first := string([]rune(word)[:splitIndex])
	return s.appendSplit(s.appendSplit(parts, first), word[len(first):])
}

func foldString(text string) string { return strings.Map(foldRune, text) }

// lemmas maps, for each tag, a word suffix to the edit that produces the lemma. The longest suffix takes precedence,
// and one that starts with wordStart matches an entire word.
type lemmas [nlp.TagCount]map[string]edit

const wordStart = "^"

// edit removes Cut characters from the end of a word, and appends Add.
type edit struct {
	Cut int    `json:",omitempty"`
	Add string `json:",omitempty"`
}

// maxSuffixBytes is the maximum length of a suffix.
const maxSuffixBytes = 40

// findEdit returns the edit for the longest known suffix of a folded word.
func (l *lemmas) findEdit(suffix string, tag nlp.Tag) edit {
	for i := max(len(suffix)-maxSuffixBytes, 0); i < len(suffix); i++ {
		if e, ok := l[tag][suffix[i:]]; ok {
			return e
		}
	}
	return edit{}
}

// lemmatize returns a word's lemma. Proper nouns and acronyms keep their case.
func (l *lemmas) lemmatize(word string, tag nlp.Tag) string {
	var e edit
	if len(l[tag]) > 0 {
		e = l.findEdit(wordStart+foldString(word), tag)
	}
	_, size := utf8.DecodeRuneInString(word)
	if isName := tag == nlp.PROPN || tag == nlp.X; !isName && (e.Add != "" || !strings.ContainsFunc(word[size:], unicode.IsUpper)) {
		word = strings.ToLower(word)
	}
	if e == (edit{}) {
		return word
	}
	characters := []rune(word)
	if e.Cut > len(characters) || e.Cut == len(characters) && e.Add == "" {
		return word
	}
	return string(characters[:len(characters)-e.Cut]) + e.Add
}
