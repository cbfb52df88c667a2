// Package tokenizer splits text into sentences and tokens with rules, in one pass. It handles what needs no model:
// spaces, punctuation, addresses, markup, headings and hard-wrapped lines.
package tokenizer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sentence ends at the next punctuation after softTokenLimit tokens, and unconditionally at hardTokenLimit.
const (
	softTokenLimit = 300
	hardTokenLimit = 500
)

// Scanner reads the sentences of Text.
type Scanner struct {
	Text          string
	Unspaced      bool            // the language is written without spaces, as Chinese is
	Abbreviations map[string]bool // abbreviations, including their trailing period

	position int
	line     int // offset of the current line
}

// NextSentence appends the next sentence's tokens. It appends none at the end of the text.
func (s *Scanner) NextSentence(tokens []Token) []Token {
	if s.position == 0 {
		s.skipSpace(Token{})
	}
	terminated := false // a sentence terminator was seen, followed only by closing punctuation
	for count := 1; s.position < len(s.Text); count++ {
		before := len(tokens)
		if s.Unspaced {
			tokens = s.appendIdeographs(tokens, softTokenLimit-count)
		} else {
			tokens = s.appendPlainWords(tokens, softTokenLimit-count)
		}
		count, terminated = count+len(tokens)-before, terminated && len(tokens) == before
		t := s.scanToken(s.position)
		s.position = t.End
		var isBoundary bool
		t.SpaceAfter, isBoundary = s.skipSpace(t)
		tokens = append(tokens, t)
		if t.Kind == Punctuation {
			terminated = s.isTerminator(t) || terminated && isClosingPunctuation(t.First)
			isBoundary = isBoundary || t.First == '|' || count >= softTokenLimit || terminated && s.startsSentence(t)
		} else {
			terminated = false
		}
		if isBoundary || count == hardTokenLimit || s.position == len(s.Text) {
			tokens[len(tokens)-1].EndsSentence = true
			break
		}
	}
	return tokens
}

const terminators = ".!?。！？｡।؟"

func (s *Scanner) isTerminator(t Token) bool {
	switch t.First { // the most frequent punctuation
	case '.':
		return !strings.HasPrefix(s.Text[t.Start:t.End], "..")
	case '。':
		return true
	case '，', ',':
		return false
	}
	return strings.ContainsRune(terminators, t.First)
}

func isClosingPunctuation(r rune) bool { return strings.ContainsRune(`"')]”’»）」』》】`, r) }

// startsSentence reports whether a new sentence follows last, which is a terminator or closing punctuation after one.
func (s *Scanner) startsSentence(last Token) bool {
	next, _ := s.decodeRuneAt(s.position)
	if last.SpaceAfter {
		return !unicode.IsLower(next) || last.First > unicode.MaxASCII && s.Unspaced
	}
	return s.Unspaced && last.First != '.' && !isClosingPunctuation(next) && !strings.ContainsRune(terminators+"，、；", next)
}

func isSpace(r rune) bool {
	return r <= ' ' || r > '~' && (r <= 0xA0 || r <= '　' && unicode.IsSpace(r))
}

// skipSpace skips the whitespace after a token. It reports whether there was any, not counting a hard wrap in
// unspaced text, and whether the layout implies a sentence boundary.
func (s *Scanner) skipSpace(before Token) (space, isBoundary bool) {
	start, lineStart := s.position, s.line
	spaces, breaks := 0, 0
	var next rune
	for s.position < len(s.Text) {
		var size int
		if next, size = s.decodeRuneAt(s.position); !isSpace(next) {
			break
		}
		s.position += size
		switch next {
		case '\n':
			breaks++
			s.line = s.position
		case '\t', '\f', '\u2029':
			isBoundary = true
		case '\r':
		default:
			spaces++
		}
	}
	switch {
	case s.position == start:
		return false, false
	case isBoundary || breaks > 1 || s.position == len(s.Text):
		return true, true
	case breaks == 1:
		if start == 0 || !s.isHardWrap(s.Text[lineStart:start], s.Text[s.line:]) {
			return true, true
		}
		return !s.Unspaced || before.Kind == Word && s.isWordRune(next), false
	case s.Unspaced:
		return true, before.Kind == Character && s.isCharacter(next) || spaces > 2
	}
	return true, spaces > 3 // a gap between table columns
}

// endsParagraph reports whether nothing follows i on its line, and the next line is blank.
func (s *Scanner) endsParagraph(i int) bool {
	rest := strings.TrimLeft(s.Text[i:], " \r")
	rest = strings.TrimLeft(strings.TrimPrefix(rest, "\n"), " \r")
	return rest == "" || rest[0] == '\n'
}

// The widths, in columns, at which text is wrapped.
const (
	minWrapWidth = 30
	maxWrapWidth = 160
)

// isHardWrap reports whether the break between line and rest is a hard wrap, rather than the end of a heading, a list
// item or a paragraph.
func (s *Scanner) isHardWrap(line, rest string) bool {
	if len(line) > 2*maxWrapWidth {
		return false
	}
	rest = rest[:min(len(rest), 4*maxWrapWidth)]
	next, _, _ := strings.Cut(rest, "\n")
	next = strings.TrimRight(next, " \r")
	width, nextWidth := estimateWidth(line), estimateWidth(next)
	if width > maxWrapWidth || startsItem(strings.TrimSpace(next)) || line[0] == '#' {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(line)
	isProse := func() bool { // lists and menus have no sentence terminators
		paragraph, _, _ := strings.Cut(strings.ReplaceAll(rest, "\r", ""), "\n\n")
		return containsAny(paragraph, terminators)
	}
	first, _ := utf8.DecodeRuneInString(next)
	if s.Unspaced { // wrapped lines have equal width, except the last
		hasEqualWidth := width-nextWidth <= 2 && width >= minWrapWidth*2/3
		isIndentedBlock := first == ' ' && line[0] == ' ' && !strings.ContainsRune(terminators, last)
		return (!isSpace(first) || isIndentedBlock) && nextWidth <= width+2 &&
			(hasEqualWidth || (width >= 2*minWrapWidth || containsAny(line, "，。、")) && containsAny(next, terminators)) && isProse()
	}
	word, _, _ := strings.Cut(strings.TrimSpace(next), " ")
	if first, _ = utf8.DecodeRuneInString(word); unicode.IsLower(first) || last == ',' {
		return width >= minWrapWidth || isProse()
	}
	isFullLine := width >= minWrapWidth && width+1+estimateWidth(word) >= nextWidth-nextWidth/8
	return isFullLine && last != ':' && !isTitle(line) && isProse()
}

// containsAny is a faster strings.ContainsAny for non-ASCII characters.
func containsAny(text, characters string) bool {
	for _, r := range characters {
		if strings.ContainsRune(text, r) {
			return true
		}
	}
	return false
}

// estimateWidth returns the approximate display width of a line, in terminal columns.
func estimateWidth(line string) int {
	width := 0
	for _, r := range line {
		width++
		if r >= 0x2E80 {
			width++
		}
	}
	return width
}

// startsItem reports whether a line starts with a bullet or a number such as "2." or "b)".
func startsItem(line string) bool {
	first, size := utf8.DecodeRuneInString(line)
	if strings.ContainsRune("•·●■◆▪*#|>", first) || strings.HasPrefix(line, "- ") {
		return true
	}
	if rest := strings.TrimLeftFunc(line, isDigit); len(rest) < len(line) && len(line)-len(rest) <= 2*size {
		return strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ") || strings.HasPrefix(rest, "、")
	}
	return strings.HasPrefix(line[size:], ") ")
}

// isTitle reports whether all the longer words of a line are capitalized.
func isTitle(line string) bool {
	for word := range strings.FieldsSeq(line) {
		if first, _ := utf8.DecodeRuneInString(word); len(word) > 4 && unicode.IsLower(first) {
			return false
		}
	}
	return true
}
