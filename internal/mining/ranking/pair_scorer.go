package ranking

import (
	"strings"
	"sync"
	"unicode/utf8"

	"termsift/internal/mining/classifier"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/formula"
	"termsift/internal/nlp/lang"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/nlp/relations"
)

// pairScorer computes the deductions and the learned correction of the "best" measure, for the pairs of one relation.
type pairScorer struct {
	language          *lang.Language
	lexicon           classifier.Lexicon
	idiomClass        uint8 // the Chinese lexicon's word class of idioms
	relation          *relations.Relation
	model             relationModel
	heads, dependents map[string]*pairWord
	facts             pairFacts
	features          []int32
}

// pairWord is what the scorer knows of a word in one role.
type pairWord struct {
	text, preposition string // text excludes the preposition
	entry             classifier.WordEntry
	length            int // in characters
	lastRune          rune
	rarity            int32
	score             int32 // its contribution to the correction
	isNonCollocate    bool
}

// pairFacts is what the scorer knows of a pair.
type pairFacts struct {
	head, dependent *pairWord
	counts          formula.ContingencyTable
	sourceCount     int64 // the lower of its distinct sentences and its pages
	form            *evidence.Form
	contexts        contextSummary
	// The lexicon's entry, and the rarity in general text, of its words as one phrase.
	phrase       classifier.WordEntry
	phraseRarity int32
}

func newPairScorer(language string, relation *relations.Relation) (*pairScorer, error) {
	model, err := loadRelationModel(language, relation.Name)
	lexicon := classifier.GetLexicon(language)
	return &pairScorer{
		language: langregistry.Get(language), lexicon: lexicon, relation: relation, model: model,
		idiomClass: lexicon.LookUp("一帆风顺").Class, // the lexicon numbers its classes arbitrarily
		heads:      map[string]*pairWord{}, dependents: map[string]*pairWord{},
	}, err
}

type scorerKey struct{ language, relation string }

// idleScorers has a *pairScorer by scorerKey. The lists of one relation share most of their words across domains, so
// reusing a scorer saves most lookups.
var idleScorers sync.Map

// maxIdleScorerWords bounds the memory of an idle scorer.
const maxIdleScorerWords = 50_000

// acquirePairScorer returns an idle scorer or a new one, for exclusive use until release.
func acquirePairScorer(language string, relation *relations.Relation) (*pairScorer, error) {
	if idle, ok := idleScorers.LoadAndDelete(scorerKey{language, relation.Name}); ok {
		return idle.(*pairScorer), nil
	}
	return newPairScorer(language, relation)
}

func (s *pairScorer) release() {
	if s.facts = (pairFacts{}); len(s.heads)+len(s.dependents) <= maxIdleScorerWords {
		idleScorers.Store(scorerKey{s.language.Code, s.relation.Name}, s)
	}
}

func (s *pairScorer) getOrAddWord(words map[string]*pairWord, model *wordModel, key string, hasPreposition bool) *pairWord {
	w := words[key]
	if w != nil {
		return w
	}
	key = strings.Clone(key) // a substring would keep its row alive
	w = &pairWord{text: key}
	if space := strings.LastIndexByte(key, ' '); hasPreposition && space >= 0 {
		w.preposition, w.text = key[:space], key[space+1:]
	}
	w.entry, w.rarity = s.lexicon.LookUp(w.text), lookUpRarity(s.language.Background, w.text)
	w.length, w.isNonCollocate = utf8.RuneCountInString(w.text), langregistry.IsNonCollocate(w.text)
	w.lastRune, _ = utf8.DecodeLastRuneInString(w.text)
	s.features = appendWordFeatures(s.features[:0], w)
	w.score, words[key] = model.scoreWord(w, s.features), w
	return w
}

// describePair returns the facts of a pair, whose most frequent wording is form. They are valid until the next call.
func (s *pairScorer) describePair(head, dependent string, counts formula.ContingencyTable, sourceCount int64, form *evidence.Form, sample []evidence.Context) *pairFacts {
	f := &s.facts
	*f = pairFacts{
		head:      s.getOrAddWord(s.heads, &s.model.Head, head, false),
		dependent: s.getOrAddWord(s.dependents, &s.model.Dependent, dependent, s.relation.HasPreposition),
		counts:    counts, sourceCount: sourceCount, form: form, contexts: summarizeContexts(sample), phraseRarity: maxRarity,
	}
	if form.Count == 0 { // its words are never close enough to be a phrase
		return f
	}
	phrase := form.Text
	if s.language.WordSeparator != "" || f.contexts.computeShare(evidence.PairIsAdjacent) > 0.5 {
		if phrase = dependent + head; f.contexts.computeShare(evidence.PairHeadIsFirst) > 0.5 {
			phrase = head + dependent
		}
	}
	f.phrase, f.phraseRarity = s.lexicon.LookUp(phrase), lookUpRarity(s.language.Background, phrase)
	return f
}

// computeCorrection returns the bits that the pair model adds to "best".
func (s *pairScorer) computeCorrection(f *pairFacts) float64 {
	s.features = appendPairFeatures(s.features[:0], f)
	return s.model.computeCorrection(f, s.features)
}
