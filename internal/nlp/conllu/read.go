// Package conllu reads and writes CoNLL-U, the format of the Universal Dependencies treebanks.
package conllu

import (
	"fmt"
	"strconv"
	"strings"

	"termsift/internal/nlp"
)

// Row is one word's line. Its strings are slices of the text that was read.
type Row struct {
	nlp.WordType
	FineTag    string // the XPOS column
	Head       int32  // 1-based; 0 for the root and for "_"
	Relation   nlp.DepRel
	SpaceAfter bool
	line       int
}

// LineError reports a line that is not valid CoNLL-U.
type LineError struct {
	Line    int // 1-based, within the text that was read
	Problem string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// Validate returns a *LineError for the first line of text that ReadRows would reject.
func Validate(text string) error { return ReadRows(text, func([]Row) {}) }

// ReadSentences yields the sentences of text as annotated, interning their words in v. The slice is reused.
func ReadSentences(text string, v *nlp.Vocabulary, yield func(sentence []nlp.Word)) error {
	var sentence []nlp.Word
	return ReadRows(text, func(rows []Row) {
		sentence = sentence[:0]
		for _, row := range rows {
			sentence = append(sentence, nlp.Word{
				Type: v.Intern(row.WordType), Head: row.Head, DepRel: row.Relation, SpaceAfter: row.SpaceAfter,
			})
		}
		yield(sentence)
	})
}

// ReadRows yields each sentence's words; the slice is reused. It skips comments and empty nodes, takes only the
// spacing from multiword tokens, and replaces the lemma "_" with the form. Its error is a *LineError.
func ReadRows(text string, yield func(sentence []Row)) error {
	var s sentenceParser
	lineNumber := 0
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		lineNumber++
		var err error
		switch line = strings.TrimSpace(line); {
		case line == "":
			err = s.flushSentence(yield)
		case line[0] != '#':
			err = s.parseLine(line, lineNumber)
		}
		if err != nil {
			return err
		}
	}
	return s.flushSentence(yield)
}

// The columns of a word's line.
const (
	id = iota
	form
	lemma
	upos
	xpos
	_ // FEATS
	head
	deprel
	_ // DEPS
	misc
	columnCount
)

// sentenceParser holds the state of the sentence being read.
type sentenceParser struct {
	rows       []Row
	tokenEnd   int  // the last word of the latest multiword token
	tokenSpace bool // whether a space follows that token
}

func (s *sentenceParser) parseLine(line string, lineNumber int) error {
	if n := strings.Count(line, "\t") + 1; n != columnCount {
		return &LineError{lineNumber, fmt.Sprintf("CoNLL-U has %d tab-separated columns, and this line has %d", columnCount, n)}
	}
	var field [columnCount]string
	for i := range field {
		field[i], line, _ = strings.Cut(line, "\t")
	}
	space := !strings.Contains(field[misc], "SpaceAfter=No")
	if _, last, ok := strings.Cut(field[id], "-"); ok {
		if end, err := strconv.Atoi(last); err == nil {
			s.tokenEnd, s.tokenSpace = end, space
			return nil
		}
	}
	if strings.Contains(field[id], ".") {
		return nil
	}
	position := len(s.rows) + 1
	if actualID, _ := strconv.Atoi(field[id]); actualID != position {
		return &LineError{lineNumber, fmt.Sprintf("the ID is %.20q, expected %d; a blank line must end each sentence", field[id], position)}
	}
	parent, err := strconv.ParseUint(field[head], 10, 31)
	if err != nil && field[head] != "_" {
		return &LineError{lineNumber, fmt.Sprintf("the HEAD is %.20q, not a word ID", field[head])}
	}
	if field[form] == "" {
		return &LineError{lineNumber, "the FORM is empty"}
	}
	if field[lemma] == "_" || field[lemma] == "" {
		field[lemma] = field[form]
	}
	if position <= s.tokenEnd {
		space = position == s.tokenEnd && s.tokenSpace
	}
	s.rows = append(s.rows, Row{
		WordType: nlp.WordType{Form: field[form], Lemma: field[lemma], Tag: nlp.ParseTag(field[upos])},
		FineTag:  field[xpos], Head: int32(parent), Relation: nlp.ParseDepRel(field[deprel]), SpaceAfter: space, line: lineNumber,
	})
	return nil
}

func (s *sentenceParser) flushSentence(yield func([]Row)) error {
	for _, row := range s.rows {
		if int(row.Head) > len(s.rows) {
			return &LineError{row.line, fmt.Sprintf("the HEAD is %d, but the sentence ends at word %d", row.Head, len(s.rows))}
		}
	}
	if len(s.rows) > 0 {
		yield(s.rows)
	}
	*s = sentenceParser{rows: s.rows[:0]}
	return nil
}
