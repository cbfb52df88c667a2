package evidence

import (
	"math"
	"strings"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/glossary"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// The kinds of note.
const (
	abbreviationNote = iota
	definitionNote
	noteKindCount
)

// note is an abbreviation or a defining sentence. Of each kind, a term keeps the note with the lowest rank.
type note struct {
	rank uint64
	text string
}

type notes [noteKindCount]note

// The context of a term that is searched for notes, in words. The bounds keep the time linear.
const maxPrecedingWords, maxFollowingWords = 3, 60

// GetGlossaryFields returns the term's abbreviation and defining sentence. Either may be empty.
func (e *Evidence) GetGlossaryFields() (abbreviation, definition string) {
	if e.notes == nil {
		return "", ""
	}
	return e.notes[abbreviationNote].text, e.notes[definitionNote].text
}

// add returns n, which may be nil, with the better of its note of that kind and candidate.
func (n *notes) add(kind int, candidate note) *notes {
	if n == nil {
		n = &notes{{rank: math.MaxUint64}, {rank: math.MaxUint64}}
	}
	if best := &n[kind]; candidate.rank < best.rank || candidate.rank == best.rank && candidate.text < best.text {
		*best = candidate
	}
	return n
}

func (n *notes) appendEncoding(out shuffle.Fields) shuffle.Fields {
	if n == nil {
		return out.AddInt(0)
	}
	out = out.AddInt(noteKindCount)
	for _, best := range n {
		out = out.AddUint64(best.rank).AddText(best.text)
	}
	return out
}

func (n *notes) merge(in *shuffle.Fields) *notes {
	for kind := range int(in.Int()) {
		n = n.add(kind, note{in.Uint64(), in.Text()})
	}
	return n
}

// recordNotes adds the abbreviation and the definition that the current sentence gives for the term at span.
func (c *scanState) recordNotes(details *targetDetails, span batch.Span, hash uint64) {
	s, cue := c.sentence, c.getTypeInfo(span.End).cue
	mayAbbreviate := cue&glossary.AbbreviationCue != 0
	mayDefine := cue&glossary.DefinitionCue != 0 && span.Start <= s.Start+1 && s.isTerminated && s.End-s.Start <= maxFollowingWords
	if !mayAbbreviate && !mayDefine {
		return
	}
	start, end := span.Start-min(span.Start-s.Start, maxPrecedingWords), min(s.End, span.End+maxFollowingWords)
	text, term, prefix := c.getText(start, end), c.getText(span.Start, span.End), c.getText(start, span.End)
	before, after := prefix[:len(prefix)-len(term)], text[len(prefix):]
	if mayAbbreviate {
		const modifierTags = 1<<nlp.NOUN | 1<<nlp.PROPN | 1<<nlp.ADJ | 1<<nlp.VERB | 1<<nlp.NUM | 1<<nlp.ADV | 1<<nlp.X
		mayExtendLeft := span.Start > s.Start && modifierTags>>c.getTypeInfo(span.Start-1).tag&1 != 0
		if abbreviation := glossary.FindAbbreviation(before, term, after, mayExtendLeft); abbreviation != "" {
			details.notes = details.notes.add(abbreviationNote, note{hash >> 1, abbreviation})
		}
	}
	if mayDefine && !strings.HasSuffix(text, "?") && !strings.HasSuffix(text, "？") {
		if kind := glossary.ClassifyDefinition(before, after); kind != glossary.NotDefinition {
			rank := uint64(kind)<<60 | min(s.penalty, 1023)<<48 | hash>>16
			details.notes = details.notes.add(definitionNote, note{rank, trimFormulaPrefixes(text)})
		}
	}
}
