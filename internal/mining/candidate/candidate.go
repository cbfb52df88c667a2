// Package candidate decides which word sequences are candidate terms.
package candidate

import (
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/lang"
	"termsift/internal/nlp/langregistry"
)

// The patterns' names.
const (
	Standard = "standard" // noun phrases, by rules for each language
	Paper    = "paper"    // the term paper's five word classes
)

// MaxTermWords is the maximum term length in words. A container can have one more word.
const MaxTermWords = 15

// Pattern is the part-of-speech filter and the length range that define candidates.
type Pattern struct {
	Name     string
	Language string
	MinWords int
	MaxWords int
}

// JoinsHyphens reports whether the pattern treats compounds such as "pre-primary" and "TCP/IP" as one word.
func (p Pattern) JoinsHyphens() bool { return p.Name == Standard }

func getPaperRole(word nlp.WordType) lang.Role {
	if !nlp.HasLetter(word.Form) {
		return 0
	}
	switch word.Tag {
	case nlp.NOUN, nlp.PROPN:
		return lang.Noun
	case nlp.ADJ, nlp.VERB, nlp.ADV:
		return lang.Modifier
	case nlp.ADP:
		return lang.Inner
	}
	return 0
}

// Finder finds the candidates of one batch.
type Finder struct {
	// Keys has the key of each type that can be in a candidate, and "" for the others.
	Keys           []string
	roles          []uint8 // by token: the position bits of its lang.Role
	allowedLengths Lengths
}

// Lengths is a bit set of lengths in words: bit n represents n words.
type Lengths uint32

// Has reports whether n is in the set.
func (l Lengths) Has(n int) bool { return l>>n&1 != 0 }

// HasLongerThan reports whether the set has a length over n.
func (l Lengths) HasLongerThan(n int) bool { return l>>(n+1) != 0 }

// The maximum lengths, in words, of a candidate that ends in a lang.WeakLast and of one that contains a lang.Link.
// Longer ones are nearly always clauses, and would multiply the number of candidates.
const (
	maxWeakLastWords = 4
	maxLinkWords     = 5
)

// NewFinder returns a Finder for b. It also finds single words, which are keywords, and sequences of MaxWords+1 words,
// which serve as containers.
func (p Pattern) NewFinder(b *batch.Batch) *Finder {
	f := &Finder{Keys: make([]string, len(b.Types)), roles: make([]uint8, len(b.Tokens))}
	f.allowedLengths = (1<<(p.MaxWords+2) - 1<<p.MinWords) | 1<<1
	language := langregistry.Get(p.Language)
	getRole := language.GetRole
	if p.Name == Paper {
		getRole = getPaperRole
	}
	typeRoles := make([]lang.Role, len(b.Types))
	for i, word := range b.Types {
		if typeRoles[i] = getRole(word); typeRoles[i].Has(lang.Noun | lang.WeakLast | lang.Link | lang.Contextual) {
			f.Keys[i] = word.Key()
		}
	}
	var previous lang.Role
	for i, token := range b.Tokens {
		current := typeRoles[token.Type()]
		role := current
		if current&lang.Contextual|previous&lang.AffectsNext != 0 && token != batch.Boundary {
			role = language.ResolveRole(previous, current, typeRoles[b.Tokens[i+1].Type()])
		}
		f.roles[i], previous = uint8(role), current
	}
	return f
}

// FindLengths returns the lengths of the candidates that start at a token.
func (f *Finder) FindLengths(start uint32) Lengths {
	role := lang.Role(f.roles[start])
	var found Lengths
	if role.Has(lang.Single) {
		found = 1 << 1
	}
	if !role.Has(lang.First) {
		return found
	}
	allowed, hasLink := f.allowedLengths, false
	for length := Lengths(1 << 2); length <= allowed; length <<= 1 {
		start++
		role = lang.Role(f.roles[start])
		if role.Has(lang.Last) || role.Has(lang.WeakLast) && length <= 1<<maxWeakLastWords && !hasLink {
			found |= length
		}
		if role.Has(lang.Inner) {
			continue
		}
		if !role.Has(lang.Link) || hasLink { // at the latest, the sentence's Boundary
			break
		}
		allowed, hasLink = allowed&(1<<(maxLinkWords+1)-1), true
	}
	return found & f.allowedLengths
}
