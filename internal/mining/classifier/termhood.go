package classifier

import (
	"math/bits"
	"strings"

	"termsift/internal/mining/evidence"
	"termsift/internal/nlp"
)

// confidenceOdds multiplies the network's odds of a term or name. The labels are stricter than published glossaries: on
// held-out textbooks, half of the glossaries' entries get less than 0.5, and F1 is highest at a cut near 0.25.
const confidenceOdds = 3

func calibrateConfidence(probability int64) int64 {
	return confidenceOdds * probability * one / (one + (confidenceOdds-1)*probability)
}

// computeTermhood combines the probabilities of a term and of a name with the candidate's dispersion and relevance:
//
//	termhood = (term + name/nameDivisor)² · √dispersion · relevance^¼
func (d *Domain) computeTermhood(term, name int64, c *Candidate) float64 {
	const scaleBits = 14 // keeps the scores of unlikely candidates distinct
	logProbability := computeLog2(1+term+name/d.model.nameDivisor) - computeLog2(one)
	return float64(computeExp2(2*logProbability+d.computeLogDispersion(c)/2+d.computeLogRelevance()/4+scaleBits*one)) / (one << scaleBits)
}

// maxKeyness is the limit, in bits, of a word's contribution to the relevance.
const maxKeyness = 9

// computeLogRelevance returns the mean keyness of the words in d.features, less maxKeyness. A word's keyness is log2 of the
// ratio of its rate in the domain to that in general text or in the other domains, whichever is higher.
func (d *Domain) computeLogRelevance() int64 {
	var sum int64
	for _, w := range d.features.words {
		keyness := min(w.backgroundKeyness, maxKeyness*logUnit)
		if d.size.OutsideFreq > 0 {
			keyness = min(keyness, w.domainKeyness)
		}
		sum += int64(keyness)
	}
	return sum*(one/logUnit)/int64(len(d.features.words)) - maxKeyness*one
}

// computeLogDispersion returns log2 of the frequency, discounted for repeats of a sentence, page, context, neighbor or site.
func (d *Domain) computeLogDispersion(c *Candidate) int64 {
	x := &c.Contexts
	var ownFreq int64
	for _, form := range c.Forms {
		ownFreq += form.Count
	}
	variants := computeLog2(c.Freq) - computeLog2(ownFreq)
	variety := computeLog2(int64(x.neighborPairs)+1) - computeLog2(int64(x.size)+1)
	var independence int64
	for i := range x.sides {
		independence += computeLog2(int64(x.size-x.sides[i].contentModeCount)) - computeLog2(int64(x.size))
	}
	// An occurrence counts less if a noun precedes it, or if the next word makes a longer candidate.
	leftTags := &x.sides[0].tags
	for _, count := range [...]uint8{leftTags[tagGroups[nlp.NOUN]] + leftTags[tagGroups[nlp.PROPN]], x.flags[bits.TrailingZeros16(uint16(evidence.ExtendsRight))]} {
		independence += 2 * (computeLog2(5*int64(x.size)-4*int64(count)) - computeLog2(5*int64(x.size)))
	}
	excessSiteShare := max(0, scaleShare(int(x.siteRepeats), int(x.size))-scaleShare(d.siteCounts[x.site], d.contextCount))
	return (3*computeLog2(x.sentences)+computeLog2(min(x.pages, x.sentences)))/4 + variants + variety + independence - int64(excessSiteShare)*one/shareUnit
}

// namePercent multiplies the odds of a name. On held-out domains, the F1 of names is highest near this value.
const namePercent = 160

// isName reports whether a candidate gets the type "name".
func isName(p [labelCount]int64) bool {
	return namePercent*(p[labelName]+p[labelOtherName]) > 100*(p[labelTerm]+p[labelFree]+p[labelGeneral])
}

// measureCodeShare returns the share of contexts in which a symbol of source code is adjacent, on the side with more.
func measureCodeShare(x *Contexts) int32 {
	return scaleShare(int(max(x.sides[0].cues[len(cueClasses)], x.sides[1].cues[len(cueClasses)])), int(x.size)+1)
}

// isSiteLink reports whether a candidate is a proper noun followed by a word such as "photo". Sites insert such links
// into sentences, so their contexts vary as a term's do.
func isSiteLink(words []*word, x *Contexts) bool {
	return len(words) > 1 && words[len(words)-1].entry.usage == usageBoilerplate && x.firstTags[tagGroups[nlp.PROPN]] > x.size/2
}

// isCode reports whether a form is a literal of source code, or contains a metasyntactic variable.
func isCode(form string) bool {
	switch form {
	case "true", "True", "TRUE", "false", "False", "FALSE", "null", "nil":
		return true
	}
	for word := range strings.SplitSeq(form, " ") {
		switch word {
		case "foo", "foobar", "baz", "qux":
			return true
		}
	}
	return false
}
