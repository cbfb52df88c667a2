// Package relations is the one table of the grammatical relations that collocations are mined for.
package relations

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"termsift/internal/nlp"
)

// Relation describes one kind of (head, dependent) pair.
type Relation struct {
	Name string // in file names, flags and the manifest

	// A dependency arc with one of these labels, between words with these tags, is a candidate for this relation.
	// Package batch applies the conditions that depend on the rest of the tree.
	DepRels                 []nlp.DepRel
	HeadTags, DependentTags []nlp.Tag

	HeadFirst bool // in the usual word order
	// Symmetric is set if both words have the same role and tag. The head is then the first in byte order.
	Symmetric bool
	// HasPreposition is set if the dependent is a preposition, a space and a noun.
	HasPreposition bool
	// HasMarker is set if the dependent is a function word, so that the pair is a grammatical pattern of its head.
	HasMarker bool
	// Optional is set if only some languages have the relation. A run without any such triple has no lists for it.
	Optional bool

	// DependentIsBase is set if a dictionary lists the pair under its dependent. The other word is the collocate.
	DependentIsBase bool
	// CollocatePenalty is the exponent with which a collocate's own frequency lowers a pair's typicality.
	CollocatePenalty float64

	Titles Titles
}

// Titles are the headings of a word sketch, by the role of the word that was looked up.
type Titles struct {
	Pair      string `json:"pair"`
	Head      string `json:"head"`
	Dependent string `json:"dependent"`
}

// The indexes of Table. Cached batches store them.
const (
	Obj = iota
	Amod
	Advmod
	Nsubj
	Pred
	Compound
	Degree
	Prep
	Conj
	Clf
	Case
	Complement
	Count // the number of relations

	// PaperCount is the number of leading rows that the collocation paper defines. They share the N of weighted MI.
	PaperCount = Advmod + 1
)

// Set has bit i set for row i of Table.
type Set uint16

// All is the set of all relations.
const All Set = 1<<Count - 1

var (
	noun, verb        = []nlp.Tag{nlp.NOUN}, []nlp.Tag{nlp.VERB}
	adjective, adverb = []nlp.Tag{nlp.ADJ}, []nlp.Tag{nlp.ADV}
	contentTags       = []nlp.Tag{nlp.NOUN, nlp.VERB, nlp.ADJ, nlp.ADV}
)

// Table has the relations in display order.
var Table = [Count]Relation{
	Obj: {
		Name: "obj", DepRels: []nlp.DepRel{nlp.Obj}, HeadTags: verb, DependentTags: noun, HeadFirst: true,
		DependentIsBase: true, // no penalty: the most frequent verbs are those that nouns select ("take place")
		Titles:          Titles{"verb + object", "its objects", "verbs that take it"},
	},
	Amod: {
		Name: "amod", DepRels: []nlp.DepRel{nlp.Amod}, HeadTags: noun, DependentTags: adjective,
		CollocatePenalty: 0.25,
		Titles:           Titles{"adjective + noun", "its adjectives", "nouns it describes"},
	},
	Advmod: {
		Name: "advmod", DepRels: []nlp.DepRel{nlp.Advmod}, HeadTags: verb, DependentTags: adverb,
		CollocatePenalty: 0.5, // the most frequent adverbs go with any verb ("also say")
		Titles:           Titles{"adverb + verb", "its adverbs", "verbs it modifies"},
	},
	Nsubj: {
		Name: "nsubj", DepRels: []nlp.DepRel{nlp.Nsubj}, HeadTags: verb, DependentTags: noun,
		DependentIsBase: true, CollocatePenalty: 0.375,
		Titles: Titles{"subject + verb", "who or what does it", "what it does"},
	},
	Pred: {
		Name: "pred", DepRels: []nlp.DepRel{nlp.Nsubj}, HeadTags: adjective, DependentTags: noun,
		DependentIsBase: true, CollocatePenalty: 0.25,
		Titles: Titles{"noun is adjective", "what is said to be so", "what it is said to be"},
	},
	Compound: {
		Name: "compound", DepRels: []nlp.DepRel{nlp.Compound, nlp.Nmod}, HeadTags: noun, DependentTags: noun,
		CollocatePenalty: 0.25,
		Titles:           Titles{"noun + noun", "nouns before it", "nouns after it"},
	},
	Degree: {
		Name: "degree", DepRels: []nlp.DepRel{nlp.Advmod}, HeadTags: adjective, DependentTags: adverb,
		CollocatePenalty: 0.5,
		Titles:           Titles{"adverb + adjective", "adverbs of degree", "adjectives it modifies"},
	},
	Prep: {
		Name: "prep", DepRels: []nlp.DepRel{nlp.Obl, nlp.Nmod}, HeadTags: contentTags[:3], DependentTags: noun,
		HeadFirst: true, HasPreposition: true, CollocatePenalty: 0.25,
		Titles: Titles{"word + preposition + noun", "with a preposition", "after a preposition"},
	},
	Conj: {
		Name: "conj", DepRels: []nlp.DepRel{nlp.Conj}, HeadTags: contentTags, DependentTags: contentTags,
		HeadFirst: true, Symmetric: true, CollocatePenalty: 0.5, // equal to the base's exponent
		Titles: Titles{"word and/or word", "and/or", "and/or"},
	},
	Clf: {
		Name: "clf", DepRels: []nlp.DepRel{nlp.Clf}, HeadTags: noun, DependentTags: noun,
		Optional: true, CollocatePenalty: 0.25,
		Titles: Titles{"measure word + noun", "its measure words", "nouns it counts"},
	},
	Case: {
		Name: "case", DepRels: []nlp.DepRel{nlp.Case}, HeadTags: noun, DependentTags: []nlp.Tag{nlp.ADP},
		HasMarker: true, CollocatePenalty: 0.25,
		Titles: Titles{"preposition + noun", "prepositions that go with it", "nouns that go with it"},
	},
	Complement: {
		Name: "complement", DepRels: []nlp.DepRel{nlp.Mark}, HeadTags: contentTags[:3], DependentTags: []nlp.Tag{nlp.PART, nlp.SCONJ, nlp.ADP},
		HeadFirst: true, HasMarker: true, Optional: true, CollocatePenalty: 0.25,
		Titles: Titles{"word + preposition or clause", "followed by", "words that it follows"},
	},
}

// Names has the name of each row of Table.
var Names = func() (names []string) {
	for i := range Table {
		names = append(names, Table[i].Name)
	}
	return names
}()

// Parse returns the relation of that name.
func Parse(name string) (*Relation, error) {
	index := slices.Index(Names, name)
	if index < 0 {
		return nil, fmt.Errorf("unknown relation %q; expected one of %s", name, strings.Join(Names, ", "))
	}
	return &Table[index], nil
}

// NormalizeList parses names separated by commas or spaces, in any case and order. It returns them once each, in the
// order of Table and with commas between them.
func NormalizeList(list string) (string, error) {
	names := strings.FieldsFunc(nlp.Fold(list), func(r rune) bool { return r == ',' || r == '、' || unicode.IsSpace(r) })
	if len(names) == 0 {
		names = []string{list}
	}
	for _, name := range names {
		if _, err := Parse(name); err != nil {
			return "", err
		}
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(Names), func(name string) bool { return !slices.Contains(names, name) }), ","), nil
}

// MustParse is Parse for a name that is known to come from Names. It panics on any other.
func MustParse(name string) *Relation {
	relation, err := Parse(name)
	if err != nil {
		panic(err)
	}
	return relation
}

// AcceptsArc reports whether an arc has one of the relation's labels, and its tags.
func (r *Relation) AcceptsArc(label nlp.DepRel, head, dependent nlp.Tag) bool {
	return slices.Contains(r.DepRels, label) && slices.Contains(r.HeadTags, head) && slices.Contains(r.DependentTags, dependent) &&
		(!r.Symmetric || head == dependent)
}

// HasMixedHeads reports whether heads of several word classes share the relation's list.
func (r *Relation) HasMixedHeads() bool { return len(r.HeadTags) > 1 }

// OrderWords returns the head and the dependent in their usual word order.
func (r *Relation) OrderWords(head, dependent string) (first, second string) {
	if r.HeadFirst {
		return head, dependent
	}
	return dependent, head
}
