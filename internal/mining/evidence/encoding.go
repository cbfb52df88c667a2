package evidence

import (
	"encoding/binary"
	"math"
	"slices"

	"termsift/internal/engine/shuffle"
	"termsift/internal/nlp"
)

const contextBytes = 18

// AppendEncoding appends the evidence's encoding to out.
func (e *Evidence) AppendEncoding(out shuffle.Fields) shuffle.Fields {
	out = out.AddInt(e.pageCount).AddInt(int64(len(e.chunkedPageIDs)))
	for _, id := range e.chunkedPageIDs {
		out = out.AddUint64(id)
	}
	out = e.notes.appendEncoding(out).AddInt(int64(len(e.forms)))
	var maxCount int64
	for i := range e.forms {
		maxCount = max(maxCount, e.forms[i].Count)
	}
	for _, f := range e.forms {
		// Examples are most of the bytes, so omit that of a form that cannot become the most frequent, even with all
		// remaining occurrences.
		if f.Count+max(e.remainingCount, 0) < maxCount || f.hash == discontinuousHash && maxCount > 0 {
			f.Example = Example{rank: math.MaxUint64}
		}
		out = out.AddUint64(f.hash).AddInt(f.Count).AddUint64(f.Example.rank).AddText(f.Text).AddText(f.Example.Text).AddText(f.Example.Source)
	}
	out = slices.Grow(out, contextBytes*len(e.Sample))
	for i := range e.Sample {
		out = out[:len(out)+contextBytes]
		e.Sample[i].encode((*[contextBytes]byte)(out[len(out)-contextBytes:]))
	}
	return out
}

func (c *Context) encode(out *[contextBytes]byte) {
	binary.LittleEndian.PutUint32(out[0:], c.Hash)
	binary.LittleEndian.PutUint64(out[4:], uint64(c.Copies)|uint64(c.Left)<<16|uint64(c.Right)<<32|uint64(c.Site)<<48)
	binary.LittleEndian.PutUint16(out[12:], uint16(c.Flags))
	out[14], out[15], out[16], out[17] = byte(c.LeftTag), byte(c.RightTag), byte(c.FirstTag), byte(c.LastTag)
}

func (c *Context) decode(in *[contextBytes]byte) {
	c.Hash, c.Flags = binary.LittleEndian.Uint32(in[0:]), Flags(binary.LittleEndian.Uint16(in[12:]))
	numbers := binary.LittleEndian.Uint64(in[4:])
	c.Copies, c.Left, c.Right, c.Site = uint16(numbers), uint16(numbers>>16), uint16(numbers>>32), uint16(numbers>>48)
	c.LeftTag, c.RightTag, c.FirstTag, c.LastTag = nlp.Tag(in[14]), nlp.Tag(in[15]), nlp.Tag(in[16]), nlp.Tag(in[17])
}

// Reset empties the evidence, and keeps its memory.
func (e *Evidence) Reset() {
	*e = Evidence{Sample: e.Sample[:0], spareSample: e.spareSample, forms: e.forms[:0], chunkedPageIDs: e.chunkedPageIDs[:0]}
}

// Merge adds evidence from other pages, as AppendEncoding encoded it.
func (e *Evidence) Merge(in shuffle.Fields) {
	e.pageCount += in.Int()
	for range in.Int() {
		e.chunkedPageIDs = insertPageID(e.chunkedPageIDs, in.Uint64())
	}
	e.notes = e.notes.merge(&in)
	for range in.Int() {
		f := e.getOrAddForm(in.Uint64())
		f.Count += in.Int()
		rank, text, example, source := in.Uint64(), in.Bytes(), in.Bytes(), in.Bytes()
		if f.Text == "" || rank < f.Example.rank || rank == f.Example.rank && string(source) < f.Example.Source {
			all := string(text) + string(example) + string(source) // one allocation
			f.Text, f.Example = all[:len(text)], Example{rank, all[len(text) : len(all)-len(source)], all[len(all)-len(source):]}
		}
	}
	e.mergeSample(in)
}

func (e *Evidence) mergeSample(in shuffle.Fields) {
	merged, own := e.spareSample[:0], e.Sample
	for ; len(in) > 0; in = in[contextBytes:] {
		var c Context
		for c.decode((*[contextBytes]byte)(in)); len(own) > 0 && own[0].Hash <= c.Hash; own = own[1:] {
			merged = appendToSample(merged, &own[0])
		}
		merged = appendToSample(merged, &c)
	}
	merged = append(merged, own[:min(len(own), SampleSize-len(merged))]...)
	e.Sample, e.spareSample = merged, e.Sample
}
