package nlp

import "strings"

// Tag is a Universal Dependencies part of speech.
type Tag uint8

// The seventeen universal tags. Models store these numbers, so their order is fixed.
const (
	X Tag = iota
	ADJ
	ADP
	ADV
	AUX
	CCONJ
	DET
	INTJ
	NOUN
	NUM
	PART
	PRON
	PROPN
	PUNCT
	SCONJ
	SYM
	VERB
	TagCount int = iota // number of tags
)

var tagNames = strings.Fields("X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB")

var tagsByName = indexByName[Tag](tagNames)

// ParseTag returns the tag of that name, or X when there is none.
func ParseTag(name string) Tag { return tagsByName[name] }

func (t Tag) String() string { return tagNames[t] }

// DepRel is a Universal Dependencies relation. Subtypes are dropped, except compound:prt,
// which tells "carry out" from "carry".
type DepRel uint8

// The relations. Models store these numbers, so their order is fixed.
const (
	Dep DepRel = iota
	Root
	Obj
	Amod
	Advmod
	CompoundPrt
	ACL
	Advcl
	Appos
	Aux
	Case
	Cc
	Ccomp
	Clf
	Compound
	Conj
	Cop
	Csubj
	Det
	Discourse
	Dislocated
	Expl
	Fixed
	Flat
	Goeswith
	Iobj
	List
	Mark
	Nmod
	Nsubj
	Nummod
	Obl
	Orphan
	Parataxis
	Punct
	Reparandum
	Vocative
	Xcomp
	DepRelCount = 38 // number of relations
)

var relationNames = [DepRelCount]string{
	"dep", "root", "obj", "amod", "advmod", "compound:prt",
	"acl", "advcl", "appos", "aux", "case", "cc", "ccomp", "clf", "compound", "conj", "cop", "csubj", "det",
	"discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod", "nsubj",
	"nummod", "obl", "orphan", "parataxis", "punct", "reparandum", "vocative", "xcomp",
}

var relationsByName = indexByName[DepRel](relationNames[:])

// ParseDepRel returns the relation of that name, or Dep when there is none.
func ParseDepRel(name string) DepRel {
	if relation, ok := relationsByName[name]; ok {
		return relation
	}
	base, _, _ := strings.Cut(name, ":")
	return relationsByName[base]
}

func (r DepRel) String() string { return relationNames[r] }

func indexByName[T ~uint8](names []string) map[string]T {
	indexes := make(map[string]T, len(names))
	for index, name := range names {
		indexes[name] = T(index)
	}
	return indexes
}
