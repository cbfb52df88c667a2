// Package analyzer turns raw text into sentences of words with lemmas, tags and dependency trees.
//
// Package tokenizer finds sentences and tokens. For a language without spaces, a segmenter joins characters into
// words; for other languages, spelling rules split off clitics and hyphens. A tagger and a parser follow. Segmenter,
// tagger and parser are small greedy left-to-right networks. Features that depend only on a word's spelling are
// computed once and cached as its form. Distilled tables, the shortcuts, make the easy decisions without a network.
package analyzer

import (
	"math"
	"slices"

	"termsift/internal/engine/prefetch"
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer/neuralnet"
	"termsift/internal/nlp/tokenizer"
)

// Options configures an Analyzer.
type Options struct {
	Parse      bool        // also predict heads and relations; does not affect words or tags
	Dictionary *Dictionary // words that are never split; may be nil
	// TagAddressesAsNames tags URLs and e-mail addresses as PROPN, as the treebanks do. Otherwise they are tagged X,
	// which excludes them from terms.
	TagAddressesAsNames bool
}

// Analyzer analyzes text with one model. It is not safe for concurrent use: create one per goroutine.
type Analyzer struct {
	model      *Model
	options    Options
	entries    *dictionaryIndex
	forms      formCache
	vocabulary nlp.Vocabulary
	extraTypes map[uint64]uint32 // the types that do not fit in form.types, by form index * 32 + tag

	// Buffers reused across batches of sentences.
	tokens             []tokenizer.Token
	words              []segmentedWord
	states             []wordState // the words of a batch of sentences
	sentenceEnds       []int       // indexes into states
	labels             []label
	compoundCandidates []compoundCandidate
	sentence           []nlp.Word
	segmenter          segmenter
	tagger             tagger
	parsers            [parserCount]parser
	hidden             neuralnet.Hidden
}

// wordState is a word of the current batch, with its analysis so far.
type wordState struct {
	*form
	allowed    uint32 // set of candidate tags
	head       int32  // 1-based; 0 is the root
	tag        nlp.Tag
	relation   nlp.DepRel
	spaceAfter bool
}

// New returns an Analyzer with an empty vocabulary.
func New(m *Model, o Options) *Analyzer {
	return &Analyzer{model: m, options: o, entries: o.Dictionary.buildIndex(m)}
}

// Vocabulary returns the types of all words analyzed so far. It grows until TrimVocabulary clears it. The
// caller must not add to it.
func (a *Analyzer) Vocabulary() *nlp.Vocabulary { return &a.vocabulary }

// maxTypes is the vocabulary size, at about 200 bytes per type, at which TrimVocabulary clears it.
const maxTypes = 1 << 18

// TrimVocabulary bounds the memory of a long-lived Analyzer. If the vocabulary or the form cache is about to reach
// maxTypes, it clears both and returns true, which invalidates all earlier type indexes.
func (a *Analyzer) TrimVocabulary() bool {
	if max(len(a.vocabulary.Types), len(a.forms.all)+maxTypes/16) < maxTypes {
		return false
	}
	a.forms, a.vocabulary, a.extraTypes = formCache{}, nlp.Vocabulary{}, nil
	return true
}

// batchTokenCount is the number of tokens after which a batch of sentences is complete. Each step of the analysis
// covers a whole batch, so that its cache misses overlap.
const batchTokenCount = 2048

// Analyze yields the sentences of text, which must be valid UTF-8. The slice is reused, and yield must not call
// TrimVocabulary. The analysis depends on the text alone, never on earlier calls.
func (a *Analyzer) Analyze(text string, yield func(sentence []nlp.Word)) {
	scanner := a.model.newScanner(text)
	for a.tagNextBatch(&scanner) {
		if a.options.Parse {
			a.parseBatch()
		}
		a.restoreLabels()
		for i := range a.sentenceEnds {
			states := a.getSentence(i)
			sentence := resize(&a.sentence, len(states))
			for j := range states {
				state := &states[j]
				cached := state.types[toBit(state.types[0]%32 != uint32(state.tag)+1)]
				typeIndex := cached / 32
				if cached%32 != uint32(state.tag)+1 {
					typeIndex = a.findOrAddType(state.index, state.tag)
				}
				sentence[j] = nlp.Word{Type: typeIndex, Head: state.head, DepRel: state.relation, SpaceAfter: state.spaceAfter}
			}
			yield(sentence)
		}
	}
}

// tagNextBatch reads the scanner's next sentences into a.states, with their tags. It returns false at the end of the
// text.
func (a *Analyzer) tagNextBatch(scanner *tokenizer.Scanner) bool {
	a.tokens = a.tokens[:0]
	for previousCount := -1; previousCount < len(a.tokens) && len(a.tokens) < batchTokenCount; {
		previousCount = len(a.tokens)
		a.tokens = scanner.NextSentence(a.tokens)
	}
	if len(a.tokens) == 0 {
		return false
	}
	a.findWords(scanner.Text)
	a.findForms()
	a.substituteLabels()
	a.tagger.tagBatch(a.model, &a.hidden, a.states, a.sentenceEnds)
	for i := range a.sentenceEnds {
		a.model.corrections.correctTags(&a.forms, a.getSentence(i))
	}
	return true
}

// getSentence returns sentence i of the batch.
func (a *Analyzer) getSentence(i int) []wordState {
	if i == 0 {
		return a.states[:a.sentenceEnds[0]]
	}
	return a.states[a.sentenceEnds[i-1]:a.sentenceEnds[i]]
}

// findForms looks up the form of each of a.words, splits it if necessary, and fills a.states and a.sentenceEnds.
func (a *Analyzer) findForms() {
	homeForms := a.forms.findHomeForms(a.words)
	states, ends := a.states[:0], a.sentenceEnds[:0]
	for i := range a.words {
		if i%prefetch.Distance == 0 {
			prefetch.Ahead(a.forms.all, homeForms, i)
		}
		word, f := &a.words[i], &a.forms.all[homeForms[i]]
		if f.fingerprint != word.fingerprint || len(word.text) > maxInlineBytes {
			f = a.forms.findOrAddForm(a.model, word.text, word.fingerprint)
		}
		if !f.splits || word.inDictionary {
			states = append(states, wordState{}) // a literal with values would stall store forwarding
			state := &states[len(states)-1]
			state.form, state.allowed, state.spaceAfter = f, word.tags|f.tags*toBit(word.tags == 0), word.spaceAfter
		} else {
			for _, index := range a.forms.splitForm(a.model, f) {
				part := &a.forms.all[index]
				states = append(states, wordState{form: part, allowed: part.tags})
			}
			states[len(states)-1].spaceAfter = word.spaceAfter
		}
		if word.endsSentence {
			ends = append(ends, len(states))
		}
	}
	a.states, a.sentenceEnds = states, ends
}

// findOrAddType returns the vocabulary index of a form with a tag.
func (a *Analyzer) findOrAddType(formIndex uint32, tag nlp.Tag) uint32 {
	f := &a.forms.all[formIndex]
	for _, cached := range f.types {
		if cached%32 == uint32(tag)+1 {
			return cached / 32
		}
	}
	typeIndex, extraKey := uint32(len(a.vocabulary.Types)), uint64(f.index)*32+uint64(tag)
	if freeSlot := slices.Index(f.types[:], 0); freeSlot >= 0 && typeIndex < math.MaxUint32/32 {
		f.types[freeSlot] = typeIndex*32 + uint32(tag) + 1
	} else if known, ok := a.extraTypes[extraKey]; ok {
		return known
	} else {
		if a.extraTypes == nil {
			a.extraTypes = map[uint64]uint32{}
		}
		a.extraTypes[extraKey] = typeIndex
	}
	text := a.forms.getText(f)
	t := nlp.WordType{Form: text, Lemma: a.model.Lemmas.lemmatize(text, tag), Tag: tag}
	if f.shape == address && a.options.TagAddressesAsNames {
		t.Tag = nlp.PROPN
	}
	a.vocabulary.Types = append(a.vocabulary.Types, t)
	return typeIndex
}
