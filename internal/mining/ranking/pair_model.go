package ranking

import (
	_ "embed" // the models
	"encoding/json"
	"fmt"
	"sync"
)

// scripts/pair-model/train writes these files.
var (
	//go:embed models/en.json
	englishPairModel []byte
	//go:embed models/zh.json
	chinesePairModel []byte
)

// weightsPerBit is the sum of weighted features that adds one bit to the "best" measure.
const weightsPerBit = 1 << 16

// relationModel is a logistic regression that corrects the "best" measure of one relation's pairs. It computes in
// integers, so every machine gives the same result. The zero value corrects nothing.
type relationModel struct {
	Bias          int32
	Pair          []int32 // by index in the result of appendPairFeatures
	PhraseClasses []int32 // by the word class of the two words' concatenation
	Head          wordModel
	Dependent     wordModel
}

type wordModel struct {
	Numeric    []int32 // by index in the result of appendWordFeatures
	Categories [wordCategoryCount]map[string]int32
}

// pairModelLoaders has, by language code, a function that returns the models by relation name.
var pairModelLoaders = map[string]func() (map[string]relationModel, error){
	"en": newPairModelLoader(englishPairModel),
	"zh": newPairModelLoader(chinesePairModel),
}

func newPairModelLoader(data []byte) func() (map[string]relationModel, error) {
	return sync.OnceValues(func() (models map[string]relationModel, err error) {
		if err := json.Unmarshal(data, &models); err != nil {
			return nil, fmt.Errorf("decode the pair model: %w", err)
		}
		return models, nil
	})
}

// loadRelationModel returns the zero value for a language or a relation that has no model.
func loadRelationModel(language, relation string) (relationModel, error) {
	load := pairModelLoaders[language]
	if load == nil {
		return relationModel{}, nil
	}
	models, err := load()
	return models[relation], err
}

func computeDotProduct(weights, features []int32) (sum int32) {
	features = features[:len(weights)]
	for i, weight := range weights {
		sum += weight * features[i]
	}
	return sum
}

// scoreWord returns a word's contribution to the correction. features is the result of appendWordFeatures.
func (m *wordModel) scoreWord(w *pairWord, features []int32) int32 {
	score := computeDotProduct(m.Numeric, features)
	for kind, category := range listWordCategories(w) {
		score += m.Categories[kind][category]
	}
	return score
}

// computeCorrection returns the bits that the model adds to "best". features is the result of appendPairFeatures.
func (m *relationModel) computeCorrection(f *pairFacts, features []int32) float64 {
	score := m.Bias + f.head.score + f.dependent.score + computeDotProduct(m.Pair, features)
	if int(f.phrase.Class) < len(m.PhraseClasses) {
		score += m.PhraseClasses[f.phrase.Class]
	}
	return float64(score) / weightsPerBit
}
