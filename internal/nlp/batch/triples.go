package batch

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

// relationsByArc has, by label, head tag and dependent tag, the relations that accept the arc.
var relationsByArc = func() (sets [nlp.DepRelCount][nlp.TagCount][nlp.TagCount]relations.Set) {
	for i := range relations.Table {
		r := &relations.Table[i]
		for _, label := range r.DepRels {
			for _, head := range r.HeadTags {
				for _, dependent := range r.DependentTags {
					if r.AcceptsArc(label, head, dependent) {
						sets[label][head][dependent] |= 1 << i
					}
				}
			}
		}
	}
	return sets
}()

// typeTraits has what extraction reads of a word type, in two bytes, so that a vocabulary's traits stay in the CPU cache.
type typeTraits struct {
	tag   nlp.Tag
	flags uint8
}

// The flags of typeTraits.
const (
	hasLetter = 1 << iota
	endsInIng
	isPassiveAuxiliary
	isHan
)

func describeType(t *nlp.WordType) typeTraits {
	traits := typeTraits{tag: t.Tag}
	if nlp.HasLetter(t.Form) {
		traits.flags |= hasLetter
	}
	if strings.HasSuffix(t.Form, "ing") || strings.HasSuffix(t.Form, "ING") {
		traits.flags |= endsInIng
	}
	switch t.Lemma {
	case "be", "get", "被", "为", "為": // the analyzer does not predict nsubj:pass
		traits.flags |= isPassiveAuxiliary
	}
	if first, _ := utf8.DecodeRuneInString(t.Form); first >= 0x4E00 && first <= 0x9FFF {
		traits.flags |= isHan
	}
	return traits
}

// markers are a word's function-word dependents, as 1-based positions in the sentence; 0 is none.
type markers struct {
	particle    int32 // the first
	preposition int32 // the last case marker before the word
	hasCase     bool  // on either side, as in "children's" and 市场的
	isPassive   bool
}

// findMarkers fills b.traits and b.markers.
func (b *Builder) findMarkers(sentence []nlp.Word) {
	b.traits = append(b.traits[:0], typeTraits{})
	for i := range sentence {
		b.traits = append(b.traits, b.page.traits[sentence[i].Type])
	}
	b.markers = append(b.markers[:0], make([]markers, len(sentence)+1)...)
	for i, word := range slices.Backward(sentence) {
		m, position := &b.markers[word.Head], int32(i+1)
		switch word.DepRel {
		case nlp.CompoundPrt:
			m.particle = position
		case nlp.Case, nlp.Mark:
			m.hasCase = true
			if word.DepRel == nlp.Case && m.preposition == 0 && position < word.Head && b.traits[position].tag == nlp.ADP {
				m.preposition = position
			}
		case nlp.Aux:
			m.isPassive = m.isPassive || b.traits[position].flags&isPassiveAuxiliary != 0 && b.traits[word.Head].flags&endsInIng == 0
		}
	}
}

func (b *Builder) addTriples(sentence []nlp.Word) {
	b.findMarkers(sentence)
	for i, word := range sentence {
		dependent, head := int32(i+1), word.Head
		switch {
		case head == 0:
			continue
		case word.DepRel == nlp.Mark:
			head = b.findClauseGovernor(sentence, dependent)
		case word.DepRel == nlp.Case: // besides its pair with the noun, it marks the complement of the noun's head
			b.addArc(sentence, nlp.Mark, b.findPrepositionGovernor(sentence, dependent), dependent)
		case word.DepRel == nlp.Clf && b.traits[head].tag != nlp.NOUN:
			if b.markers[head].hasCase { // a quantity of something else: 十万辆的目标
				continue
			}
			head = sentence[head-1].Head // a treebank may attach the classifier to the noun's numeral or determiner
		}
		b.addArc(sentence, word.DepRel, head, dependent)
	}
}

// addArc adds the triple of the first relation that accepts an arc, if there is one. head may be 0, for no word.
func (b *Builder) addArc(sentence []nlp.Word, label nlp.DepRel, head, dependent int32) {
	headTraits, dependentTraits := b.traits[head], b.traits[dependent] // those of position 0 have no letter
	if headTraits.flags&dependentTraits.flags&hasLetter == 0 {
		return
	}
	for set := relationsByArc[label][headTraits.tag][dependentTraits.tag]; set != 0; set &= set - 1 {
		if relation := bits.TrailingZeros16(uint16(set)); b.meetsConditions(relation, label, head, dependent) {
			b.Triples = append(b.Triples, b.newTriple(sentence, relation, head, dependent))
			return
		}
	}
}

// findPrepositionGovernor returns the position of the word that the prepositional phrase at marker modifies, if the
// phrase directly follows that word or its particle: "tax on income", "come up with ideas". Otherwise it returns 0.
func (b *Builder) findPrepositionGovernor(sentence []nlp.Word, marker int32) int32 {
	noun := sentence[marker-1].Head
	phrase := sentence[noun-1]
	if b.markers[noun].preposition != marker || b.traits[marker].flags&isHan != 0 || phrase.DepRel != nlp.Obl && phrase.DepRel != nlp.Nmod {
		return 0
	}
	start, _ := findPreposition(sentence, noun, marker)
	if start-1 != max(phrase.Head, b.markers[phrase.Head].particle) {
		return 0
	}
	return phrase.Head
}

// findClauseGovernor returns the position of the word directly before marker, if the clause that marker introduces
// complements that word: "decision to leave", "accused of lying". Otherwise it returns 0. Chinese has no such markers.
func (b *Builder) findClauseGovernor(sentence []nlp.Word, marker int32) int32 {
	predicate := sentence[marker-1].Head
	clause := sentence[predicate-1]
	if clause.Head != marker-1 || predicate < marker || b.traits[marker].flags&isHan != 0 {
		return 0
	}
	switch clause.DepRel {
	case nlp.ACL, nlp.Xcomp, nlp.Ccomp, nlp.Csubj:
		return clause.Head
	case nlp.Advcl:
		if predicate == marker+1 && b.traits[predicate].flags&endsInIng != 0 {
			return clause.Head
		}
	}
	return 0
}

// meetsConditions reports whether an arc that a relation accepts also has the markers and word order that it requires.
func (b *Builder) meetsConditions(relation int, label nlp.DepRel, head, dependent int32) bool {
	switch relation {
	case relations.Nsubj:
		return !b.markers[head].isPassive
	case relations.Compound:
		return !b.markers[dependent].hasCase && (dependent < head || label == nlp.Compound)
	case relations.Prep:
		return b.markers[dependent].preposition != 0
	case relations.Clf:
		return dependent > head || !b.markers[dependent].hasCase
	case relations.Case: // a fixed phrase has no article or modifier: "at risk", 市场上
		return dependent == head-1 || dependent == head+1 && b.traits[dependent].flags&isHan != 0
	}
	return true
}

func (b *Builder) newTriple(sentence []nlp.Word, relation int, head, dependent int32) Triple {
	first, last := min(head, dependent), max(head, dependent)
	include := func(position int32) uint32 {
		first, last = min(first, position), max(last, position)
		return b.mapType(b.page, sentence[position-1].Type)
	}
	includeParticle := func(verb int32) uint32 {
		if particle := b.markers[verb].particle; particle != 0 && b.traits[verb].tag == nlp.VERB {
			return include(particle)
		}
		return 0
	}
	t := Triple{Relation: uint8(relation), Head: include(head), Dependent: include(dependent), Particle: includeParticle(head)}
	includePreposition := func(noun, marker int32) (joined uint32) {
		start, end := findPreposition(sentence, noun, marker)
		for joined = include(start); start < end; start++ {
			joined = b.joinTypes(joined, include(start+1))
		}
		return joined
	}
	switch relation {
	case relations.Prep:
		t.Preposition = includePreposition(dependent, b.markers[dependent].preposition)
	case relations.Case:
		if dependent < head {
			t.Dependent = includePreposition(head, dependent)
		}
	case relations.Complement:
		if word := sentence[dependent-1]; word.DepRel == nlp.Case {
			t.Dependent = includePreposition(word.Head, dependent)
		}
	case relations.Conj: // either word may become the head, so both are types that include their particles
		t.Head, t.Dependent, t.Particle = b.joinTypes(t.Head, t.Particle), b.joinTypes(t.Dependent, includeParticle(dependent)), 0
		if headLemma, dependentLemma := b.PairLemmas(t); dependentLemma < headLemma {
			t.Head, t.Dependent = t.Dependent, t.Head
		}
	}
	t.Tokens = Span{b.tokenIndexes[first-1], b.tokenIndexes[last-1] + 1}
	return t
}

// findPreposition returns the first and last positions of the noun's preposition, which has a word at position marker,
// and may have several: "out of", "because of".
func findPreposition(sentence []nlp.Word, noun, marker int32) (start, end int32) {
	start, end = marker, marker
	if start > 1 && sentence[start-2].DepRel == nlp.Case && sentence[start-2].Head == noun {
		start--
	}
	for end+1 < noun && sentence[end].DepRel == nlp.Fixed && sentence[end].Head == marker {
		end++
	}
	return start, end
}

// joinTypes returns the batch's index for two of its types with a space between them, or first if second is 0.
func (b *Builder) joinTypes(first, second uint32) uint32 {
	if second == 0 {
		return first
	}
	left, right := b.Types[first], b.Types[second]
	joined := nlp.WordType{Form: left.Form + " " + right.Form, Lemma: left.Lemma + " " + right.Lemma, Tag: left.Tag}
	return b.mapType(b.getMapping(&b.joined), b.joined.Intern(joined))
}
