package classifier

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/mining"
	"termsift/internal/mining/evidence"
	"termsift/internal/nlp"
	"termsift/internal/nlp/background"
)

// word is what the classifier knows of one word of a domain's candidates.
type word struct {
	text string
	mining.Frequency
	entry      entry
	vector     uint16 // its own, or that of its longest known part
	rarity     int32  // in general text
	similarity int32  // the cosine between its vector and the domain's centroid
	// The results of compareWithBackground and compareWithOtherDomains, and scaleLog of Freq and of the length in runes.
	backgroundKeyness, domainKeyness, logFreq, logLength int32
	firstCount, lastCount                                int32 // the distinct multi-word candidates that it starts, and ends
}

// maxRarity is the rarity in bits of a key that the background table lacks.
const maxRarity = 25

// lookUpRarity returns -log2 of a key's rate in general text, in 1/logUnit bits.
func (d *Domain) lookUpRarity(key string) int32 {
	rarity, found := d.background.LookUpRarity(key)
	if !found {
		return maxRarity * logUnit
	}
	return min(int32(rarity)*logUnit/background.StepsPerDoubling, maxRarity*logUnit)
}

func (d *Domain) getOrAddWord(text string) *word {
	w := d.words[text]
	if w == nil {
		w = &word{text: text, entry: d.model.lexicon.findEntry(text), rarity: d.lookUpRarity(text)}
		if w.vector = w.entry.vector; w.vector == 0 {
			w.vector = d.findSuffixVector(text)
		}
		if w.entry.usage != 0 {
			usage := &d.usageByHash[evidence.HashNeighbor(text)]
			*usage = max(*usage, w.entry.usage)
		}
		d.words[text] = w
	}
	return w
}

// findSuffixVector returns the vector of the longest known suffix, which is usually the head of a compound, or 0.
func (d *Domain) findSuffixVector(text string) uint16 {
	const minSuffixBytes, maxSuffixBytes = 5, 24
	for start, r := range text {
		suffix := text[start:]
		if start > 0 && len(suffix) <= maxSuffixBytes && (len(suffix) >= minSuffixBytes || text[start-1] == '-' || isHan(r)) {
			if vector := d.model.lexicon.findEntry(suffix).vector; vector != 0 {
				return vector
			}
		}
	}
	return 0
}

// compareWithBackground returns log2 of the ratio of a rate in the domain to that in general text.
func (d *Domain) compareWithBackground(freq int64, rarity int32) int32 {
	return clampBits(scaleLog(freq)-scaleLog(d.size.Freq)+rarity, -3, 14)
}

// compareWithOtherDomains returns log2 of the ratio of a rate in the domain to that in the other domains.
func (d *Domain) compareWithOtherDomains(f mining.Frequency) int32 {
	return clampBits(scaleLog(2*f.Freq)-scaleLog(d.size.Freq)-scaleLog(2*f.OutsideFreq+1)+scaleLog(d.size.OutsideFreq), -3, 9)
}

// prepareWords sets the properties of each word that depend on the frequencies.
func (d *Domain) prepareWords() {
	for _, w := range d.words {
		w.backgroundKeyness, w.domainKeyness = d.compareWithBackground(w.Freq, w.rarity), d.compareWithOtherDomains(w.Frequency)
		w.logFreq, w.logLength = scaleLog(w.Freq), scaleLog(int64(utf8.RuneCountInString(w.text)))
	}
	d.computeSimilarities()
}

// computeSimilarities compares each word's vector with the centroid of the words that are typical of the domain.
func (d *Domain) computeSimilarities() {
	var centroid [vectorSize]int64
	for _, w := range d.words {
		keyness := max(0, d.compareWithBackground(w.Freq, min(w.rarity, 20*logUnit))-2*logUnit)
		weight := int64(keyness) * int64(math.Sqrt(float64(max(w.Freq-1, 0)*16+1)))
		for i, value := range []byte(d.model.lexicon.getVector(w.entry.vector)) {
			centroid[i] += weight * int64(int8(value))
		}
	}
	clear(centroid[componentCount:])
	largest, squareSum := int64(1), int64(1)
	for _, value := range centroid {
		largest = max(largest, value, -value)
	}
	for i := range centroid {
		centroid[i] = centroid[i] * 1024 / largest
		squareSum += centroid[i] * centroid[i]
	}
	norm := int64(math.Sqrt(float64(squareSum))) // IEEE 754 square roots are exactly rounded
	for _, w := range d.words {
		var product int64
		for i, value := range []byte(d.model.lexicon.getVector(w.vector)) {
			product += centroid[i] * int64(int8(value))
		}
		w.similarity = int32(product * shareUnit / (norm * componentNorm))
	}
}

func isHan(r rune) bool {
	return nlp.IsIdeograph(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Han, r)
}

// getSuffix returns a word's last Chinese character, or else its last three letters.
func getSuffix(text string) string {
	if last, size := utf8.DecodeLastRuneInString(text); isHan(last) {
		return text[len(text)-size:]
	}
	return text[max(0, len(text)-3):]
}

// getPrefix returns a word's first Chinese character, or else its first three letters.
func getPrefix(text string) string {
	if first, size := utf8.DecodeRuneInString(text); isHan(first) {
		return text[:size]
	}
	return text[:min(len(text), 3)]
}

// spelling counts the characters of a form by their kind.
type spelling struct {
	runes, han, upper, lower, digits, hyphens, symbols int
	words, capitalizedWords                            int
}

func describeSpelling(form string) (s spelling) {
	for field := range strings.FieldsSeq(form) {
		s.words++
		for i, r := range field {
			s.runes++
			switch {
			case nlp.IsIdeograph(r), r >= 0x2E80 && unicode.IsLetter(r):
				s.han++
			case unicode.IsLower(r):
				s.lower++
			case unicode.IsUpper(r):
				if s.upper++; i == 0 {
					s.capitalizedWords++
				}
			case unicode.IsDigit(r):
				s.digits++
			case r == '-':
				s.hyphens++
			case !unicode.IsLetter(r):
				s.symbols++
			}
		}
	}
	return s
}
