package tokenizer

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// sentenceStarters are function words, which are no surnames.
	sentenceStarters = strings.Fields("The This That These Those There It Its In If As At For From On When While What Which We They He She You " +
		"But And However Thus Then Therefore Because Since Although After Each Both Some Most Many How With")
	// nameIntroducers are the words of four letters or more that often precede a person's initial, apart from those in -ed.
	nameIntroducers = strings.Fields("with from that when while where like than about after before under against between include includes including " +
		"said says told wrote writes late author writer president director professor")
)

// isFinalLetter reports whether Text[start:end], which a period follows, is a letter that ends a sentence ("point P.
// The") rather than an initial ("by P. Smith", "E. coli").
func (s *Scanner) isFinalLetter(start, end int) bool {
	rest := s.Text[end+1 : min(len(s.Text), end+maxLookahead)]
	rest = strings.TrimLeftFunc(rest, isSpace)
	next := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
	if end-start > 1 || next == "" || next[0] > 'Z' || strings.HasPrefix(rest[1:], ".") {
		return false
	}
	before := strings.TrimRightFunc(s.Text[max(0, start-maxLookahead):start], isSpace)
	previous := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	isCommonNoun := len(previous) >= 4 && previous[0] >= 'a' && !strings.HasSuffix(previous, "ed") && !slices.Contains(nameIntroducers, previous)
	return isCommonNoun || slices.Contains(sentenceStarters, next)
}
