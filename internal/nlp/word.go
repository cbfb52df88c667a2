// Package nlp defines the analyzer's output: sentences of words, each a small value that indexes a vocabulary, so
// that properties derived from a word's spelling are computed once.
package nlp

import "strings"

// WordType is a distinct word: a form as written, with its lemma and tag.
type WordType struct {
	Form  string
	Lemma string
	Tag   Tag
}

// Word is one occurrence of a WordType in a sentence.
type Word struct {
	Type       uint32 // index into Vocabulary.Types
	Head       int32  // 1-based position of the head in the sentence; 0 for the root and in unparsed text
	DepRel     DepRel // Dep in unparsed text
	SpaceAfter bool
}

// Vocabulary indexes types in order of first occurrence. The zero value is ready to use.
type Vocabulary struct {
	Types   []WordType
	indexes map[WordType]uint32
}

// Intern returns the index of t in Types, adding it when it is new.
// It copies the strings, so they may be slices of a large text.
func (v *Vocabulary) Intern(t WordType) uint32 {
	if index, ok := v.indexes[t]; ok {
		return index
	}
	if v.indexes == nil {
		v.indexes = map[WordType]uint32{}
	}
	if t.Lemma == t.Form {
		t.Form = strings.Clone(t.Form)
		t.Lemma = t.Form
	} else {
		t.Form, t.Lemma = strings.Clone(t.Form), strings.Clone(t.Lemma)
	}
	index := uint32(len(v.Types))
	v.indexes[t] = index
	v.Types = append(v.Types, t)
	return index
}
