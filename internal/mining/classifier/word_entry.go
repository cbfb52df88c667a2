package classifier

// The sizes of WordEntry.Vector, and of its leading part, which has the embedding's principal components.
const (
	VectorSize     = vectorSize
	ComponentCount = componentCount
)

// WordEntry is what a language's lexicon knows of a word or phrase. The zero value represents an unknown one.
type WordEntry struct {
	Vector       string // signed bytes; empty if it has none
	Flags, Class uint8  // dictionary membership and word class, as defined in scripts/classifier/lexicon.py
}

// Lexicon looks up the words of one language, for models other than the term classifier.
type Lexicon struct{ lexicon lexicon }

// GetLexicon returns a language's lexicon, which is empty unless the language is built in.
func GetLexicon(language string) Lexicon {
	if m := modelsByLanguage[language]; m != nil {
		return Lexicon{m.lexicon}
	}
	return Lexicon{}
}

// LookUp returns the entry of a folded word or phrase.
func (l Lexicon) LookUp(key string) WordEntry {
	e := l.lexicon.findEntry(key)
	return WordEntry{l.lexicon.getVector(e.vector), e.flags, e.class}
}

// ScaleLog returns log2(x) in sixteenths of a bit, or 0 if x < 1, by integer arithmetic.
func ScaleLog(x int64) int32 { return scaleLog(x) }
