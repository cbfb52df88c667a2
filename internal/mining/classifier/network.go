package classifier

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// The labels that the network predicts, in the order of its outputs.
const (
	labelTerm = iota
	labelName
	labelFree
	labelGeneral
	labelBroken
	labelOtherName
	labelCount
)

const hiddenSize = 64

// activations has one value for each hidden unit, in multiples of 1/one.
type activations [hiddenSize]int32

// weightPair has each hidden unit's weights for two consecutive inputs, in multiples of 1/one.
type weightPair [hiddenSize][2]int16

// sparseRow is a categorical feature's contribution to each hidden unit, in multiples of 1/one.
type sparseRow struct {
	Scale   int32
	Weights [hiddenSize]int8
}

// network is a perceptron with one hidden layer of rectified linear units.
type network struct {
	bias       activations
	denseCount int
	dense      []weightPair // for features.dense
	vector     []weightPair // for features.vectorInputs; empty in the generic network
	sparse     map[uint32]*sparseRow
	output     [hiddenSize][labelCount]int32 // logits in bits, in multiples of 1/one
	outputBias [labelCount]int32
}

// parseNetwork decodes a file that scripts/classifier/train.py wrote.
func parseNetwork(data string) (*network, error) {
	var err error
	reader := strings.NewReader(data)
	read := func(targets ...any) {
		for _, target := range targets {
			if err == nil {
				err = binary.Read(reader, binary.LittleEndian, target)
			}
		}
	}
	var counts struct{ Dense, Vector, Sparse uint32 }
	n := &network{}
	read(&counts, &n.bias, &n.output, &n.outputBias)
	n.denseCount, n.dense, n.vector = int(counts.Dense), make([]weightPair, (counts.Dense+1)/2), make([]weightPair, counts.Vector/2)
	hashes, rows := make([]uint32, counts.Sparse), make([]sparseRow, counts.Sparse)
	read(n.dense, n.vector, hashes, rows)
	if err != nil {
		return nil, fmt.Errorf("decode the term classifier: %w", err)
	}
	n.sparse = make(map[uint32]*sparseRow, len(hashes))
	for i, hash := range hashes {
		n.sparse[hash] = &rows[i]
	}
	return n, nil
}

// predictLabels returns the probability of each label.
func (n *network) predictLabels(f *features) (probabilities [labelCount]int64) {
	hidden := n.bias
	// The generic network has only the first inputs. An odd count is padded with a weight of 0.
	addProducts(&hidden, n.dense, append(f.dense, 0)[:2*len(n.dense)])
	addProducts(&hidden, n.vector, f.vectorInputs[:2*len(n.vector)])
	for _, hash := range f.sparse {
		if row := n.sparse[hash]; row != nil {
			addSparseRow(&hidden, &row.Weights, row.Scale)
		}
	}
	var logits [labelCount]int64
	for unit, activation := range &hidden {
		value, weights := int64(max(activation, 0)), &n.output[unit]
		for label := range logits {
			logits[label] += value * int64(weights[label])
		}
	}
	for label := range logits {
		logits[label] = logits[label]/one + int64(n.outputBias[label])
	}
	maxLogit, total := slices.Max(logits[:]), int64(0)
	for label, logit := range logits {
		probabilities[label] = computeExp2(logit - maxLogit + 8*one)
		total += probabilities[label]
	}
	for label := range probabilities {
		probabilities[label] = probabilities[label] * one / total
	}
	return probabilities
}
