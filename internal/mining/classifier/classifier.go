// Package classifier estimates whether a candidate is a term, a name or neither, with a small neural network for each
// built-in language and a generic one for the others. docs/method.md describes its inputs and its training.
//
// It computes in integers, so every machine gives the same result.
package classifier

import (
	_ "embed" // the networks and lexicons
	"strings"
	"sync"

	"termsift/internal/mining"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp"
	"termsift/internal/nlp/background"
	"termsift/internal/nlp/langregistry"
)

var (
	//go:embed models/en.network
	englishNetwork string
	//go:embed models/en.lexicon
	englishLexicon string
	//go:embed models/zh.network
	chineseNetwork string
	//go:embed models/zh.lexicon
	chineseLexicon string
	//go:embed models/generic.network
	genericNetwork string
)

type model struct {
	loadNetwork func() (*network, error)
	lexicon     lexicon
	// nameDivisor divides the probability of a name in termhood. With 1, names would fill a third of a Chinese list's top.
	nameDivisor int64
}

func newModel(networkData string, l lexicon, nameDivisor int64) *model {
	return &model{sync.OnceValues(func() (*network, error) { return parseNetwork(networkData) }), l, nameDivisor}
}

var (
	modelsByLanguage = map[string]*model{
		"en": newModel(englishNetwork, parseLexicon(englishLexicon), 1),
		"zh": newModel(chineseNetwork, parseLexicon(chineseLexicon), 2),
	}
	genericModel = newModel(genericNetwork, lexicon{}, 2)
)

// Candidate is a term with its evidence. Its Frequency includes its variants.
type Candidate struct {
	lists.Term
	Forms    []evidence.Form // the most frequent first
	Contexts Contexts
}

// Prediction is the result for one candidate.
type Prediction struct {
	Confidence int64 // the probability that a glossary lists it, in multiples of 1/one
	IsName     bool
	IsCode     bool    // it is a literal or placeholder of source code, and should not be listed
	Termhood   float64 // the ranking score; an exact binary fraction
}

// RoundConfidence returns the confidence from 0 to 1, truncated to three decimals.
func (p Prediction) RoundConfidence() float64 { return float64(p.Confidence*1000/one) / 1000 }

// Domain classifies the candidates of one domain. Call AddKey for all of them, then SetWordFrequency for their words and
// SummarizeContexts for all of them, and only then Classify.
type Domain struct {
	model        *model
	network      *network
	background   background.Table
	size         mining.Frequency // in words
	pageCount    int64
	words        map[string]*word
	phraseFreqs  map[string]int64 // by key
	siteCounts   map[uint16]int64 // sampled contexts, by site
	contextCount int64            // sampled contexts in total
	isPrepared   bool             // prepareWords was called
	usageByHash  [1 << 16]uint8   // the usage class of a word, by the value of evidence.Context.Left or Right
	features     features
}

// NewDomain returns a classifier for a domain of the given size in words.
func NewDomain(language string, size mining.Frequency, pageCount int64) (*Domain, error) {
	m := modelsByLanguage[language]
	if m == nil {
		m = genericModel
	}
	n, err := m.loadNetwork()
	return &Domain{
		model: m, network: n, background: langregistry.Get(language).Background, size: size, pageCount: pageCount,
		words: map[string]*word{}, phraseFreqs: map[string]int64{}, siteCounts: map[uint16]int64{},
	}, err
}

// AddKey registers a candidate that occurs freq times.
func (d *Domain) AddKey(key string, freq int64) {
	var first, last *word
	for text := range strings.SplitSeq(key, nlp.KeySeparator) {
		if last = d.getOrAddWord(text); first == nil {
			first = last
		}
		last.Freq = max(last.Freq, freq)
	}
	if len(first.text) < len(key) {
		first.firstCount++
		last.lastCount++
		d.phraseFreqs[key] = freq
	}
}

// SetWordFrequency records the frequency of a word. It ignores a word that is in no candidate.
func (d *Domain) SetWordFrequency(text []byte, frequency mining.Frequency) {
	if w := d.words[string(text)]; w != nil {
		w.Frequency = frequency
	}
}

// predictLabels returns the probability of each label, and leaves the candidate's features in d.features.
func (d *Domain) predictLabels(c *Candidate) [labelCount]int64 {
	if !d.isPrepared {
		d.isPrepared = true
		d.prepareWords()
	}
	return d.network.predictLabels(d.extractFeatures(c))
}

// Classify returns the prediction for a candidate.
func (d *Domain) Classify(c *Candidate) Prediction {
	p := d.predictLabels(c)
	proseShare := int64(shareUnit - measureCodeShare(&c.Contexts))
	if isSiteLink(d.features.words, &c.Contexts) {
		proseShare /= 4
	}
	term, name := p[labelTerm]*proseShare/shareUnit, p[labelName]*proseShare/shareUnit
	return Prediction{
		Confidence: calibrateConfidence(term + name),
		IsName:     isName(p),
		IsCode:     isCode(c.Forms[0].Text),
		Termhood:   d.computeTermhood(term, name, c),
	}
}
