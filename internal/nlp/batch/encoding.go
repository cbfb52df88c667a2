package batch

import (
	"slices"
	"sort"

	"termsift/internal/engine/shuffle"
	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

// AppendEncoding appends the batch's encoding to out. Types are indexed in order of first occurrence, so frequent
// words have short varints, and a word takes under two bytes after compression.
func (b *Batch) AppendEncoding(out shuffle.Fields) shuffle.Fields {
	var spellings []byte // concatenated, so that Decode can slice them without copying
	for _, t := range b.Types {
		spellings = append(append(spellings, t.Form...), getDistinctLemma(t)...)
	}
	out = append(out.AddInt(int64(len(spellings))), spellings...).AddInt(int64(len(b.Types)))
	for _, t := range b.Types {
		out = out.AddInt(int64(t.Tag)).AddInt(int64(len(t.Form))).AddInt(int64(len(getDistinctLemma(t))))
	}
	out = shuffle.AddInts(out.AddInt(int64(len(b.Tokens))), b.Tokens)
	out = out.AddInt(int64(len(b.Triples)))
	start := uint32(0)
	for _, t := range b.Triples {
		out = b.appendTriple(out, t, start)
		start = t.Tokens.Start
	}
	out = out.AddInt(int64(len(b.Pages)))
	for _, p := range b.Pages {
		out = out.AddText(p.Domain).AddText(p.Source).AddUint64(p.ID).AddInt(int64(p.Tokens.End))
	}
	return out
}

// A triple's first byte has its relation in the low bits, and these flags. Nearly every triple's head and dependent are
// the first and last tokens of its span, and then take no bytes.
const (
	relationMask   = 1<<4 - 1
	isHeadFirst    = 1 << 4
	hasExplicitIDs = 1 << 5
	hasParticle    = 1 << 6
	hasPreposition = 1 << 7
)

func (b *Batch) appendTriple(out shuffle.Fields, t Triple, previousStart uint32) shuffle.Fields {
	flagsIndex, delta := len(out), int32(t.Tokens.Start-previousStart)
	out = append(out, t.Relation).AddInt(int64(uint32(delta<<1 ^ delta>>31))).AddInt(int64(t.Tokens.End - t.Tokens.Start)) // zigzag
	addTypeID := func(flag byte, id uint32) {
		out[flagsIndex] |= flag
		out = out.AddInt(int64(id))
	}
	switch first, last := b.Tokens[t.Tokens.Start].Type(), b.Tokens[t.Tokens.End-1].Type(); {
	case t.Head == first && t.Dependent == last:
		out[flagsIndex] |= isHeadFirst
	case t.Head != last || t.Dependent != first:
		addTypeID(hasExplicitIDs, t.Head)
		addTypeID(hasExplicitIDs, t.Dependent)
	}
	if t.Particle != 0 {
		addTypeID(hasParticle, t.Particle)
	}
	if t.Preposition != 0 {
		addTypeID(hasPreposition, t.Preposition)
	}
	return out
}

// decodeTriples decodes the selected relations' triples that appendTriple encoded. b.Tokens must be decoded already.
func (b *Batch) decodeTriples(in shuffle.Fields, selected relations.Set) (rest shuffle.Fields) {
	count, start := in.Int(), uint32(0)
	b.Triples = b.Triples[:0]
	for range count {
		flags, zigzag, length := in[0], uint32(in[1]), uint32(in[2])
		if zigzag|length < 0x80 { // both varints have one byte
			in = in[3:]
		} else {
			in = in[1:]
			zigzag, length = uint32(in.Int()), uint32(in.Int())
		}
		start += zigzag>>1 ^ -(zigzag & 1)
		var head, dependent, particle, preposition uint32
		if flags&hasExplicitIDs != 0 {
			head, dependent = uint32(in.Int()), uint32(in.Int())
		}
		if flags&hasParticle != 0 {
			particle = uint32(in.Int())
		}
		if flags&hasPreposition != 0 {
			preposition = uint32(in.Int())
		}
		if selected>>(flags&relationMask)&1 == 0 {
			continue
		}
		if flags&hasExplicitIDs == 0 {
			headOffset := (length - 1) * uint32(^flags/isHeadFirst%2) // without a branch, which would be unpredictable
			head, dependent = b.Tokens[start+headOffset].Type(), b.Tokens[start+length-1-headOffset].Type()
		}
		b.Triples = append(b.Triples, Triple{})
		t := &b.Triples[len(b.Triples)-1] // a literal with values would stall store forwarding
		t.Relation, t.Head, t.Dependent, t.Particle, t.Preposition = flags&relationMask, head, dependent, particle, preposition
		t.Tokens = Span{start, start + length}
	}
	return in
}

// getDistinctLemma returns the lemma, or "" if it equals the form.
func getDistinctLemma(t nlp.WordType) string {
	if t.Lemma == t.Form {
		return ""
	}
	return t.Lemma
}

// Decode replaces the batch with one that AppendEncoding encoded.
func (b *Batch) Decode(in shuffle.Fields) { b.DecodeRelations(in, relations.All) }

// DecodeRelations is Decode without the triples of the relations that are not selected.
func (b *Batch) DecodeRelations(in shuffle.Fields, selected relations.Set) {
	spellings := in.Text()
	readSpelling := func() (text string) {
		n := in.Int()
		text, spellings = spellings[:n], spellings[n:]
		return text
	}
	for i := range resizeSlice(&b.Types, in.Int()) {
		t := nlp.WordType{Tag: nlp.Tag(in.Int()), Form: readSpelling(), Lemma: readSpelling()}
		if t.Lemma == "" {
			t.Lemma = t.Form
		}
		b.Types[i] = t
	}
	resizeSlice(&b.Tokens, in.Int())
	shuffle.ReadInts(&in, b.Tokens)
	in = b.decodeTriples(in, selected)
	page := Page{Tokens: Span{End: 1}}
	for i := range resizeSlice(&b.Pages, in.Int()) {
		page = Page{in.Text(), in.Text(), in.Uint64(), Span{page.Tokens.End, uint32(in.Int())}, Span{page.Triples.End, 0}}
		page.Triples.End = uint32(sort.Search(len(b.Triples), func(i int) bool { return b.Triples[i].Tokens.Start >= page.Tokens.End }))
		b.Pages[i] = page
	}
}

func resizeSlice[T any](slice *[]T, n int64) int64 {
	*slice = slices.Grow((*slice)[:0], int(n))[:n]
	return n
}
