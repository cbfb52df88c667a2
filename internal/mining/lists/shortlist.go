package lists

import (
	"context"

	"termsift/internal/engine/shuffle"
	"termsift/internal/nlp/relations"
)

// The shortlist lengths. They are independent of --top, so that --top only truncates a list.
const (
	TermShortlistLength    = 50_000
	KeywordShortlistLength = 15_000
	PairShortlistLength    = 100_000
	// SketchShortlistLength applies to the relations that the paper lacks, and bounds the work of the evidence search.
	SketchShortlistLength = 30_000
)

// Shortlist is the stored top entries of a list. Only these get evidence, and can be reranked.
type Shortlist struct {
	List  ID
	Block shuffle.Block
}

// StoreShortlist stores a list's first entries in out.
func StoreShortlist(rows *Stream, l ID, out *shuffle.File) Shortlist {
	remaining := PairShortlistLength
	switch {
	case l.IsKeywords():
		remaining = KeywordShortlistLength
	case l.IsTerms():
		remaining = TermShortlistLength
	case l.RelationIndex() >= relations.PaperCount:
		remaining = SketchShortlistLength
	}
	var data shuffle.Fields
	for key, value := range rows.ReadSection(l, EntrySection) {
		data = decodeEntry(key, value).AppendEncoding(data)
		if remaining--; remaining == 0 {
			break
		}
	}
	return Shortlist{l, out.WriteBlob(data)}
}

// AppendEncoding appends the entry to data, in the format that Shortlist.ReadEntries reads.
func (e Entry) AppendEncoding(data shuffle.Fields) shuffle.Fields {
	return data.AddText(e.Key).AddInt(e.Freq).AddText(string(e.scores))
}

// ReadEntries reads the shortlist.
func (s Shortlist) ReadEntries(ctx context.Context) ([]Entry, error) {
	if s.Block.Length == 0 {
		return nil, nil
	}
	data, err := s.Block.ReadBlob(ctx)
	const typicalEntryBytes = 24
	entries, text := make([]Entry, 0, len(data)/typicalEntryBytes), string(data) // the keys share one allocation
	for in := shuffle.Fields(data); len(in) > 0; {
		keyLength := len(in.Bytes())
		keyEnd := len(data) - len(in)
		entries = append(entries, Entry{text[keyEnd-keyLength : keyEnd], in.Int(), in.Bytes()})
	}
	return entries, err
}
