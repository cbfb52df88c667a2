package concordance

import (
	"github.com/zeebo/xxh3"

	"termsift/internal/engine/hashtable"
	"termsift/internal/mining/evidence"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// hashBits is the number of low bits of a Line's score that hold the hash of its text.
const hashBits = 48

// sentenceScorer scores the matches of one batch as lines, without building their text.
type sentenceScorer struct {
	*batch.Batch
	sentence batch.Span // of the last match
	penalty  uint64     // of that sentence
	hashes   []uint64   // of each type's normalized form; 0 until first needed
}

// emptyFormHash stands for a form that normalization removes, such as a quotation mark.
const emptyFormHash = 1

func (s *sentenceScorer) reset(b *batch.Batch) {
	*s = sentenceScorer{Batch: b, hashes: append(s.hashes[:0], make([]uint64, len(b.Types))...)}
}

// scoreMatch returns the sentence of match, and its score as a Line. A score above maxScore may lack its hash.
func (s *sentenceScorer) scoreMatch(match batch.Span, maxScore uint64) (sentence batch.Span, score uint64) {
	if match.Start < s.sentence.Start || match.Start >= s.sentence.End {
		s.readSentence(match)
	}
	penalty := s.penalty + uint64(match.End-match.Start) // a pair is clearest when its words are close
	if score = min(penalty, 1<<(64-hashBits)-1) << hashBits; score > maxScore {
		return s.sentence, score
	}
	hash := uint64(0)
	for index := s.sentence.Start; index < s.sentence.End; index++ {
		if index == match.Start {
			hash++
		}
		if formHash := s.hashForm(s.Tokens[index].Type()); formHash != emptyFormHash {
			hash = (hash ^ hash>>32 + formHash) * hashtable.FibonacciMultiplier
		}
	}
	return s.sentence, score | hash>>(64-hashBits)
}

func (s *sentenceScorer) hashForm(index uint32) uint64 {
	if s.hashes[index] == 0 {
		s.hashes[index] = emptyFormHash
		if form := nlp.NormalizeSpelling(s.Types[index].Form); form != "" {
			s.hashes[index] = xxh3.HashString(form)
		}
	}
	return s.hashes[index]
}

func (s *sentenceScorer) readSentence(match batch.Span) {
	start, end := match.Start, match.End
	for s.Tokens[start-1] != batch.Boundary {
		start--
	}
	for s.Tokens[end] != batch.Boundary {
		end++
	}
	var tags [nlp.TagCount]int
	for _, token := range s.Tokens[start:end] {
		tags[s.Types[token.Type()].Tag]++
	}
	s.sentence = batch.Span{Start: start, End: end}
	s.penalty = evidence.ComputeSentencePenalty(&tags, int(end-start), s.Types[s.Tokens[start].Type()].Form, s.Types[s.Tokens[end-1].Type()].Form)
}
