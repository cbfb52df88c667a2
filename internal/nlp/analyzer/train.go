package analyzer

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer/neuralnet"
	"termsift/internal/nlp/conllu"
)

const (
	silverPerGold   = 3    // sentences, on average
	explorationRate = 0.9  // probability that the parser follows its own predicted transition
	headlineRate    = 0.03 // base rate of headline-style data augmentation
	gapWidth        = 16
)

// trainer trains the three networks jointly, one sentence at a time, so that the parser is trained on predicted tags
// with errors like those on unseen text.
type trainer struct {
	*Analyzer
	parser                             parser
	rows                               neuralnet.Rows
	random                             *rand.Rand
	gapLearner, tagLearner, arcLearner *neuralnet.Learner
}

func newTrainer(m *Model, taggerWidth, parserWidth int) *trainer {
	r := &trainer{Analyzer: New(m, Options{}), random: rand.New(rand.NewPCG(1, 1))}
	word := []wordState{{form: &paddingForm}} // any sentence yields the size of the feature space
	r.segmenter.cells = make([]cell, 2*cellPadding)
	r.tagger.startBatch(word, []int{len(word)})
	r.parser.startSentence(word)
	r.gapLearner = neuralnet.NewLearner(r.segmenter.extractFeatures(&r.rows, 0), gapWidth, gapClasses, 0.2)
	r.tagLearner = neuralnet.NewLearner(r.tagger.extractFeatures(&r.rows, 0), taggerWidth, nlp.TagCount, 0.25)
	r.arcLearner = neuralnet.NewLearner(r.parser.extractFeatures(), parserWidth, parserClasses, 0.2)
	return r
}

// Train returns the serialized model. The same data in the same order give the same bytes.
func (t *Training) Train(ctx context.Context) ([]byte, error) {
	if !slices.ContainsFunc(t.gold, hasTree) {
		return nil, errors.New("the treebanks hold no sentence with tags, heads and relations")
	}
	m := &Model{header: header{Code: t.Language, Unspaced: isUnspaced(t.gold), Lemmas: t.learnLemmas(), Relations: t.learnRelations()}}
	if !m.Unspaced {
		m.Spelling = t.learnSpelling()
	}
	t.learnLexicon(m)
	m.shortcuts.allocateMissing()
	r := newTrainer(m, t.Width, cmp.Or(t.ParserWidth, 2*t.Width))
	r.learnBoundaryRules(slices.Concat(t.gold, t.silver))
	learners := [...]*neuralnet.Learner{r.gapLearner, r.tagLearner, r.arcLearner}
	silver, silverUsed := r.random.Perm(len(t.silver)), 0
	for epoch := range t.Epochs {
		// The proportion of silver data decays linearly over the epochs.
		silverCount := min(int(2*silverPerGold*float64(len(t.gold)*(t.Epochs-epoch))/float64(t.Epochs)), len(silver))
		order := r.random.Perm(len(t.gold) + silverCount)
		for step, sampleIndex := range order {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, l := range learners {
				l.RateScale = 1 - (float32(epoch)+float32(step)/float32(len(order)))/float32(t.Epochs)
				l.IsSilver = sampleIndex >= len(t.gold)
			}
			if sampleIndex < len(t.gold) {
				r.learnSentence(t.gold[sampleIndex], epoch > 0)
			} else {
				r.learnSentence(t.silver[silver[silverUsed%len(silver)]], epoch > 0)
				silverUsed++
			}
		}
		if t.Progress != nil {
			t.Progress(epoch + 1)
		}
	}
	for i, n := range m.listNetworks() {
		*n = learners[i].Network()
		m.Widths[i] = n.Width
	}
	if !m.Unspaced {
		m.segmenter.Inputs = nil
	}
	m.shortcuts = shortcuts{}
	return m.MarshalBinary()
}

func hasTree(sentence []conllu.Row) bool {
	return slices.ContainsFunc(sentence, func(row conllu.Row) bool { return row.Head != 0 })
}

// learnRelations finds the relations that each tag has on each side of its head, ignoring rare annotation errors.
func (t *Training) learnRelations() (sets [2][nlp.TagCount]neuralnet.Classes) {
	var counts [2][nlp.TagCount][nlp.DepRelCount]int
	for _, sentence := range t.gold {
		for i, row := range sentence {
			if int(row.Head) > i {
				counts[0][row.Tag][row.Relation]++
			} else if row.Head != 0 {
				counts[1][row.Tag][row.Relation]++
			}
		}
	}
	for side := range counts {
		for tag, seen := range counts[side] {
			for relation, count := range seen {
				if count*500 > slices.Max(seen[:]) {
					sets[side][tag] |= neuralnet.NewSingleton(relation)
				}
			}
			sets[side][tag] = max(sets[side][tag], neuralnet.NewSingleton(nlp.Dep))
		}
	}
	return sets
}

func (r *trainer) learnSentence(sentence []conllu.Row, explore bool) {
	if r.model.Unspaced {
		r.learnGaps(sentence)
	}
	if !slices.ContainsFunc(sentence, func(row conllu.Row) bool { return row.Tag != nlp.X }) {
		return
	}
	recase := func(row conllu.Row) string { return row.Form }
	if !r.model.Unspaced {
		// Treebanks have few headlines, so without augmentation every word of a headline would be tagged PROPN.
		switch sample := r.random.Float64(); {
		case sample < headlineRate/2:
			recase = func(row conllu.Row) string { return strings.ToUpper(row.Form) }
		case sample < headlineRate*1.5:
			recase = toTitleCase
		case sample < headlineRate*4:
			r.learnTags(findLongestNounPhrase(sentence), toTitleCase)
		}
	}
	r.learnTags(sentence, recase)
	if hasTree(sentence) {
		r.learnArcs(sentence, explore)
	}
}

func toTitleCase(row conllu.Row) string {
	if neuralnet.NewSingleton(row.Tag)&contentTags == 0 && len(row.Form) < 4 {
		return row.Form
	}
	first, size := utf8.DecodeRuneInString(row.Form)
	return string(unicode.ToTitle(first)) + row.Form[size:]
}

// findLongestNounPhrase returns the sentence's longest sequence of adjectives and nouns, as a synthetic heading.
func findLongestNounPhrase(sentence []conllu.Row) (longest []conllu.Row) {
	start := 0
	for i, row := range sentence {
		if row.Tag != nlp.NOUN && row.Tag != nlp.ADJ {
			start = i + 1
		} else if row.Tag == nlp.NOUN && i+1-start > len(longest) {
			longest = sentence[start : i+1]
		}
	}
	return longest
}

// learnTags trains the tagger on a sentence, and leaves it in r.states with the predicted tags.
func (r *trainer) learnTags(sentence []conllu.Row, recase func(conllu.Row) string) {
	r.states = r.states[:0]
	for _, row := range sentence {
		text := recase(row)
		r.states = append(r.states, wordState{form: r.forms.getForm(r.model, text)})
	}
	r.tagger.startBatch(r.states, []int{len(r.states)})
	history := emptyTagHistory
	for i, row := range sentence {
		state, goldClasses := &r.states[i], neuralnet.NewSingleton(row.Tag)
		allowed := neuralnet.Classes(state.tags)
		if state.tag = nlp.Tag(allowed.First()); !allowed.IsUnambiguous() {
			r.tagLearner.Activate(history.addTo(r.tagger.extractFeatures(&r.rows, i)))
			if goldClasses&allowed == 0 {
				goldClasses = allowed // zero gradient
			}
			predicted, _ := r.tagLearner.Learn(0, allowed, goldClasses)
			r.tagLearner.Update()
			state.tag = nlp.Tag(predicted)
		}
		history = history.advance(state.tag)
	}
}

// learnArcs trains the parser on r.states. If explore is set, it usually follows its own predictions, and so learns
// to recover from errors.
func (r *trainer) learnArcs(sentence []conllu.Row, explore bool) {
	p, l := &r.parser, r.arcLearner
	p.startSentence(r.states)
	for legal := p.getLegalMoves(); legal != 0; legal = p.getLegalMoves() {
		if legal == neuralnet.NewSingleton(shift) {
			p.shift()
			continue
		}
		l.Activate(p.extractFeatures())
		predicted, move := l.Learn(0, legal, p.findOptimalMoves(legal, sentence))
		if explore && r.random.Float64() < explorationRate {
			move = predicted
		}
		if move == shift {
			p.shift()
		} else {
			gold := sentence[p.peek(0)-1]
			allowed := r.model.Relations[move-leftArc][r.states[p.peek(0)-1].tag]
			goldClasses := allowed & neuralnet.NewSingleton(gold.Relation)
			if goldClasses == 0 || gold.Head != p.getArcHead(move) {
				goldClasses = allowed // zero gradient
			}
			relation, _ := l.Learn(getRelationOffset(move), allowed, goldClasses)
			p.attach(move, nlp.DepRel(relation))
		}
		l.Update()
	}
}

// findOptimalMoves returns the legal transitions that make the fewest gold arcs unreachable: Goldberg and Nivre's
// dynamic oracle. The root is treated as a word after the last.
func (p *parser) findOptimalMoves(legal neuralnet.Classes, gold []conllu.Row) (set neuralnet.Classes) {
	headOf := func(word int32) int32 {
		if head := gold[word-1].Head; head != 0 {
			return head
		}
		return p.last + 1
	}
	var lostArcs [moveCount]int
	if p.next <= p.last {
		for _, word := range p.stack[stackPadding:] {
			if headOf(word) == p.next || headOf(p.next) == word && word != p.peek(0) {
				lostArcs[shift]++
			}
		}
		if headOf(p.next) > p.last { // the root must be alone on the stack
			lostArcs[shift]++
		}
	}
	for word := p.next; word <= p.last; word++ {
		if headOf(word) == p.peek(0) {
			lostArcs[leftArc]++
			lostArcs[rightArc]++
		}
	}
	head := headOf(p.peek(0))
	if head > p.next || head == p.peek(1) {
		lostArcs[leftArc]++
	}
	if head >= p.next {
		lostArcs[rightArc]++
	}
	minCost := len(gold) + 1
	for move, n := range lostArcs {
		if legal&neuralnet.NewSingleton(move) != 0 && n <= minCost {
			if n < minCost {
				minCost, set = n, 0
			}
			set |= neuralnet.NewSingleton(move)
		}
	}
	return set
}
