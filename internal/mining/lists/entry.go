package lists

import (
	"bytes"
	"iter"
	"strings"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/nlp"
)

// Entry is a row of a list before its evidence is known: a Term or a Pair, still encoded.
type Entry struct {
	Key    string // with nlp.KeySeparator between the words
	Freq   int64
	scores shuffle.Fields
}

// addEntry adds e to list l, sorted by its rounded score and then by its key.
func addEntry(out *shuffle.Sorter, l ID, score float64, e Entry) {
	var buffer [160]byte // on the stack
	key := l.appendKeyPrefix(buffer[:0], EntrySection).AddDescending(mining.RoundScore(score))
	if l.IsTerms() { // a dictionary word can contain a space, and must sort as it is printed
		key = append(append(key, FormatKey(e.Key)...), 0)
	}
	key = append(key, e.Key...)
	row := append(key.AddInt(e.Freq), e.scores...)
	out.Add(row[:len(key)], row[len(key):])
}

// decodeEntry decodes a row that addEntry wrote. The entry's scores alias value.
func decodeEntry(key []byte, value shuffle.Fields) Entry {
	key = key[8:] // the score
	freq := value.Int()
	return Entry{string(key[bytes.LastIndexByte(key, 0)+1:]), freq, value}
}

// FormatKey returns key with spaces between its words.
func FormatKey(key string) string { return strings.ReplaceAll(key, nlp.KeySeparator, " ") }

// ReadEntriesAfter yields a list's entries after the first n.
func (s *Stream) ReadEntriesAfter(l ID, n int) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for key, value := range s.ReadSection(l, EntrySection) {
			if n--; n < 0 && !yield(decodeEntry(key, value)) {
				return
			}
		}
	}
}

// Err is the error that ended the stream early, if any.
func (s *Stream) Err() error { return s.rows.Err() }
