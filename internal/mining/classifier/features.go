package classifier

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"termsift/internal/mining"
	"termsift/internal/nlp"
)

// features is the network's input. Training reads it from a dump, so there is no second extractor.
// After any change here, run scripts/classifier/train.
type features struct {
	// dense has three sections: the contrast with other domains, which is all 0 in a run with one domain; statistics
	// that apply to any language; and those that are specific to the language.
	dense                   []int16
	contrastEnd, genericEnd int
	sparse                  []uint32              // hashes of categorical features
	vectors                 []uint16              // of each word, as indexes into the lexicon
	vectorInputs            [3 * vectorSize]int16 // the first word's vector, the last word's, and the mean of all
	words                   []*word
}

func (f *features) addDense(values ...int32) {
	for _, value := range values {
		f.dense = append(f.dense, int16(value))
	}
}

func (f *features) addShares(counts []uint8, total uint8) {
	start, scale := len(f.dense), shareUnit<<16/uint32(max(total, 1))+1
	f.dense = slices.Grow(f.dense, len(counts))[:start+len(counts)]
	shares := f.dense[start:][:len(counts)]
	for i, count := range counts {
		shares[i] = int16(uint32(count) * scale >> 16)
	}
}

// addWordSummary adds a property of the first and the last word, and its minimum and maximum over all words.
func (f *features) addWordSummary(getValue func(*word) int32) {
	first := getValue(f.words[0])
	last, low, high := first, first, first
	for _, w := range f.words[1:] {
		last = getValue(w)
		low, high = min(low, last), max(high, last)
	}
	f.addDense(first, last, low, high)
}

// addSparse adds a categorical feature. kind distinguishes features that have equal values.
func (f *features) addSparse(kind byte, value string) {
	f.sparse = append(f.sparse, uint32(xxh3.HashString(value))+uint32(kind)*0x9E3779B1)
}

// extractFeatures returns the features of c. The result is valid until the next call.
func (d *Domain) extractFeatures(c *Candidate) *features {
	f := &d.features
	*f = features{dense: f.dense[:0], sparse: f.sparse[:0], vectors: f.vectors[:0], words: f.words[:0]}
	for text := range strings.SplitSeq(c.Key, nlp.KeySeparator) {
		w := d.words[text]
		f.words, f.vectors = append(f.words, w), append(f.vectors, w.vector)
	}
	d.addContrastFeatures(f, c)
	f.contrastEnd = len(f.dense)
	d.addFrequencyFeatures(f, c)
	addBoundaryFeatures(f, &c.Contexts)
	f.genericEnd = len(f.dense)
	addSyntaxFeatures(f, &c.Contexts)
	addSpellingFeatures(f, c)
	d.addLexiconFeatures(f, c)
	d.setVectorInputs(f)
	return f
}

func (d *Domain) setVectorInputs(f *features) {
	first, last, mean := f.vectorInputs[:vectorSize], f.vectorInputs[vectorSize:][:vectorSize], f.vectorInputs[2*vectorSize:][:vectorSize]
	meanScale := int32(one / len(f.vectors))
	for position, index := range f.vectors {
		clear(last)
		if vector := d.model.lexicon.getVector(index); len(vector) == vectorSize {
			for i := range vectorSize {
				last[i] = int16(int8(vector[i]))
				mean[i] += last[i]
			}
		}
		if position == 0 {
			copy(first, last)
		}
	}
	for i, sum := range mean {
		mean[i] = int16((int32(sum)*meanScale + one/2) >> 16)
	}
}

// scaleScore converts one of the papers' scores, as the tables print it, to fixed point.
func scaleScore(score float64, unit int) int64 {
	return int64(math.Round(mining.RoundScore(score) * float64(unit)))
}

func (d *Domain) addContrastFeatures(f *features, c *Candidate) {
	f.addDense(shareUnit, d.compareWithOtherDomains(c.Frequency), scaleFlag(c.OutsideFreq == 0), clampBits(scaleLog(1+c.OutsideFreq), 0, 10),
		scaleShare(c.Freq, c.Freq+c.OutsideFreq), int32(scaleScore(c.Ambiguity, shareUnit)), int32(min(scaleScore(c.MCC, logUnit), 10*logUnit)))
	f.addWordSummary(func(w *word) int32 { return w.domainKeyness })
	if d.size.OutsideFreq == 0 {
		clear(f.dense)
	}
}

func (d *Domain) addFrequencyFeatures(f *features, c *Candidate) {
	x, freq, size := &c.Contexts, scaleLog(c.Freq), scaleLog(d.size.Freq)
	wordCount := len(f.words)
	f.addDense(scaleFlag(wordCount == 1), scaleFlag(wordCount == 2), scaleFlag(wordCount == 3), scaleFlag(wordCount > 3), int32(min(wordCount, 7)*8),
		clampBits(size, 9, 21), clampBits(freq, 0, 10), scaleFlag(c.Freq == 1), clampBits(size-freq, 6, 20),
		clampBits(scaleLog(x.sentences), 0, 10), clampBits(scaleLog(x.pages), 0, 9), scaleShare(x.sentences, c.Freq), scaleShare(x.pages, c.Freq),
		clampBits(scaleLog(1+scaleScore(c.CValue, 1)), 0, 10))
	// Cohesion: the share of each word's occurrences that are in the candidate, and of those of its two longest parts.
	f.addWordSummary(func(w *word) int32 { return clampBits(w.logFreq-freq, 0, 12) })
	f.addWordSummary(func(w *word) int32 { return clampBits(size-w.logFreq, 5, 19) })
	var prefixFreq, suffixFreq int64
	if wordCount > 2 {
		prefixFreq = d.phraseFreqs[c.Key[:strings.LastIndex(c.Key, nlp.KeySeparator)]]
		suffixFreq = d.phraseFreqs[c.Key[strings.Index(c.Key, nlp.KeySeparator)+1:]]
	}
	f.addDense(clampBits(scaleLog(prefixFreq)-freq, 0, 8), clampBits(scaleLog(suffixFreq)-freq, 0, 8))
	first, last := f.words[0], f.words[wordCount-1]
	for _, count := range [...]int32{first.firstCount, first.lastCount, last.firstCount, last.lastCount} {
		f.addDense(clampBits(scaleLog(int64(1+count)), 0, 8))
	}
}

func addBoundaryFeatures(f *features, x *Contexts) {
	for i := range x.sides {
		s := &x.sides[i]
		f.addShares([]uint8{s.distinct, s.modeCount, s.contentModeCount, s.atEdge}, x.size)
		f.addShares(s.tags[1:3], x.size)
		f.addDense(int32(s.entropy))
	}
	f.addShares([]uint8{x.neighborPairs, x.firstTags[tagGroups[nlp.PROPN]], x.lastTags[tagGroups[nlp.PROPN]], x.firstTags[tagGroups[nlp.VERB]]}, x.size)
	f.addShares(x.flags[:], x.size)
}

func addSyntaxFeatures(f *features, x *Contexts) {
	f.addShares(x.firstTags[:], x.size)
	f.addShares(x.lastTags[:], x.size)
	for i := range x.sides {
		f.addShares(x.sides[i].tags[3:], x.size)
		f.addShares(x.sides[i].cues[1:], x.size)
		f.addShares(x.sides[i].usages[1:], x.size)
	}
}

func addSpellingFeatures(f *features, c *Candidate) {
	var total, lowercase, capitalized, inflected int64
	last := f.words[len(f.words)-1].text
	var s spelling
	for i, form := range c.Forms {
		formSpelling := describeSpelling(form.Text)
		if i == 0 {
			s = formSpelling
		}
		total += form.Count
		if formSpelling.upper == 0 && formSpelling.lower > 0 {
			lowercase += form.Count
		}
		if formSpelling.capitalizedWords == formSpelling.words {
			capitalized += form.Count
		}
		if strings.HasSuffix(form.Text, "s") && !strings.HasSuffix(last, "s") {
			inflected += form.Count
		}
	}
	f.addDense(scaleShare(lowercase, total), scaleShare(capitalized, total), scaleShare(inflected, total), scaleFlag(len(c.Forms) > 1),
		clampBits(scaleLog(int64(s.runes)), 0, 6), scaleShare(s.han, s.runes), scaleShare(s.upper, s.runes), scaleShare(s.capitalizedWords, s.words),
		scaleFlag(s.digits > 0), scaleFlag(s.hyphens > 0), scaleFlag(s.symbols > 0), scaleFlag(s.upper > s.capitalizedWords), scaleFlag(s.han > 0 && s.han < s.runes))
	f.addWordSummary(func(w *word) int32 { return clampBits(w.logLength, 0, 4) })
	lengths := make([]byte, 0, 16)
	for _, w := range f.words {
		length := byte(0) // only Chinese words are short enough for their exact length to be a category
		if count := utf8.RuneCountInString(w.text); len(w.text) == 3*count || count == 1 {
			length = byte(min(count, 5))
		}
		lengths = append(lengths, length)
	}
	f.addSparse('n', string(lengths))
}

func (d *Domain) addLexiconFeatures(f *features, c *Candidate) {
	first, last := f.words[0], f.words[len(f.words)-1]
	whole, rarity := d.model.lexicon.findEntry(c.Key), d.lookUpRarity(c.Key)
	f.addDense(rarity-8*logUnit, scaleFlag(rarity == maxRarity*logUnit), d.compareWithBackground(c.Freq, rarity))
	f.addWordSummary(func(w *word) int32 { return w.rarity - 8*logUnit })
	f.addWordSummary(func(w *word) int32 { return w.backgroundKeyness })
	f.addWordSummary(func(w *word) int32 { return w.similarity })
	for _, e := range [...]entry{whole, first.entry, last.entry} {
		f.addDense(scaleFlag(e.vector != 0), scaleFlag(e.class != 0))
		var flags [8]int16
		for bit := range flags {
			flags[bit] = int16(e.flags>>bit&1) * shareUnit
		}
		f.dense = append(f.dense, flags[:]...)
	}
	var usages [3][usageCount]int16 // of the first word, the inner ones and the last
	for i, w := range f.words {
		switch i {
		case len(f.words) - 1:
			usages[2][w.entry.usage] = shareUnit
		case 0:
			usages[0][w.entry.usage] = shareUnit
		default:
			usages[1][w.entry.usage] = shareUnit
		}
	}
	for i := range usages {
		f.dense = append(f.dense, usages[i][1:]...)
	}
	for _, e := range [...]entry{first.entry, last.entry} {
		f.addDense(int32(e.firstCompounds)*8, int32(e.lastCompounds)*8)
	}
	kindOffset := byte(0) // a single word's features are distinct from a phrase's
	if len(f.words) == 1 {
		kindOffset = 128
	} else {
		f.addSparse('F', first.text)
		f.addSparse('L', last.text)
		f.addSparse('S', getSuffix(first.text))
		f.addSparse('a', string([]byte{first.entry.class}))
		f.addSparse('z', string([]byte{last.entry.class}))
		f.addSparse('b', string([]byte{first.entry.class, last.entry.class}))
		for _, w := range f.words[1 : len(f.words)-1] {
			f.addSparse('I', w.text)
			f.addSparse('i', string([]byte{w.entry.class}))
		}
	}
	f.addSparse('w'+kindOffset, string([]byte{whole.class}))
	f.addSparse('p'+kindOffset, getPrefix(first.text))
	f.addSparse('s', getSuffix(last.text))
}
