package neuralnet

import (
	"math"
	"math/rand/v2"
)

const (
	learningRate     = 0.5 // base learning rate
	damping          = 1   // added to AdaGrad's accumulator, to keep a row's first steps small
	maxInitialWeight = 0.2 // maximum magnitude of an initial weight
)

// Learner trains a Network by gradient descent on the log loss, with a per-row AdaGrad step size. Each example is one
// call to Activate, one or more to Learn, and one to Update.
type Learner struct {
	// RateScale multiplies the learning rate; the caller decays it from 1 to 0 during training.
	RateScale float32
	// IsSilver marks examples that follow a different annotation scheme than the target. They get an indicator feature,
	// which absorbs the differences and is omitted from the Network.
	IsSilver bool

	dropout          float32
	random           *rand.Rand
	inputs, outputs  layer
	active           []uint32
	hidden, gradient []float32
	hasGradient      bool
}

// layer is a weight matrix, with the sum of squared gradients of each row.
type layer struct {
	width            int
	weights          []float32
	squaredGradients []float32
}

func newLayer(rows, width int) layer {
	return layer{width, make([]float32, rows*width), make([]float32, rows)}
}

func (l *layer) row(i int) []float32 { return l.weights[i*l.width:][:l.width] }

// updateRow takes a step against the gradient scale·direction, where squaredNorm is direction·direction.
func (l *layer) updateRow(i int, direction []float32, scale, squaredNorm, rateScale float32) {
	l.squaredGradients[i] += float32(scale * scale * squaredNorm)
	addScaled(l.row(i), direction, -(learningRate*rateScale)*scale/float32(math.Sqrt(float64(l.squaredGradients[i]+damping))))
}

// NewLearner returns a learner for the feature space of template, with the given input dropout rate.
func NewLearner(template Features, width, classes int, dropout float32) *Learner {
	l := &Learner{
		dropout: dropout, random: rand.New(rand.NewPCG(1, 1)), inputs: newLayer(int(template.size)+1, width), outputs: newLayer(classes, width),
		hidden: make([]float32, width), gradient: make([]float32, width),
	}
	for i := range l.outputs.weights {
		l.outputs.weights[i] = maxInitialWeight * (l.random.Float32() - 0.5) * 2
	}
	// All input rows except the bias start at zero, so that unseen features contribute nothing.
	for i := range width {
		l.inputs.weights[i] = maxInitialWeight * l.random.Float32() // positive, or the ReLU would get no gradient
	}
	return l
}

// Activate starts an example.
func (l *Learner) Activate(f Features) {
	l.active = append(l.active[:0], 0)
	if l.IsSilver {
		l.active = append(l.active, f.size)
	}
	fixedCount := len(l.active)
	for _, row := range f.rows[1:f.count] {
		if l.random.Float32() >= l.dropout {
			l.active = append(l.active, row)
		}
	}
	clear(l.hidden)
	for i, row := range l.active {
		scale := 1 / (1 - l.dropout)
		if i < fixedCount {
			scale = 1
		}
		addScaled(l.hidden, l.inputs.row(int(row)), scale)
	}
	for i, sum := range l.hidden {
		bits := math.Float32bits(sum)
		l.hidden[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31)) // max(sum, 0) without a branch
	}
}

// Learn raises the probability of the classes in gold, a subset of allowed. It returns the predicted class and the
// highest-scoring gold class.
func (l *Learner) Learn(first int, allowed, gold Classes) (predicted, bestGold int) {
	var scores [64]float32
	predicted, bestGold = allowed.First(), gold.First()
	for c := allowed; c != 0; c &= c - 1 {
		class := c.First()
		scores[class] = dot(l.hidden, l.outputs.row(first+class))
		if scores[class] > scores[predicted] {
			predicted = class
		}
		if gold&NewSingleton(class) != 0 && scores[class] > scores[bestGold] {
			bestGold = class
		}
	}
	var deltas [64]float32
	addSoftmax(&deltas, &scores, allowed, predicted, 1)
	addSoftmax(&deltas, &scores, gold, bestGold, -1)
	var squaredNorm float32
	for c := allowed; c != 0; c &= c - 1 {
		if class := c.First(); max(deltas[class], -deltas[class]) > 0.005 { // skip negligible gradients
			if squaredNorm == 0 {
				squaredNorm = dot(l.hidden, l.hidden)
			}
			l.hasGradient = true
			addScaled(l.gradient, l.outputs.row(first+class), deltas[class])
			l.outputs.updateRow(first+class, l.hidden, deltas[class], squaredNorm, l.RateScale)
		}
	}
	return predicted, bestGold
}

// addSoftmax adds sign times each class's softmax probability over classes. best is the highest-scoring class.
func addSoftmax(to, scores *[64]float32, classes Classes, best int, sign float32) {
	var exponentials [64]float32
	var total float32
	for c := classes; c != 0; c &= c - 1 {
		if margin := scores[best] - scores[c.First()]; margin < 8 {
			exponentials[c.First()] = float32(math.Exp(float64(-margin)))
			total += exponentials[c.First()]
		}
	}
	for c := classes; c != 0; c &= c - 1 {
		to[c.First()] += sign * exponentials[c.First()] / total
	}
}

// Update ends an example.
func (l *Learner) Update() {
	if !l.hasGradient {
		return
	}
	for i, value := range l.hidden {
		activeMask := uint32(-int32(math.Float32bits(value)) >> 31) // all ones where the unit is above zero
		l.gradient[i] = math.Float32frombits(math.Float32bits(l.gradient[i]) & activeMask)
	}
	squaredNorm := dot(l.gradient, l.gradient)
	for _, row := range l.active {
		l.inputs.updateRow(int(row), l.gradient, 1, squaredNorm, l.RateScale)
	}
	clear(l.gradient)
	l.hasGradient = false
}

// Network returns the trained weights, quantized to integers.
func (l *Learner) Network() Network {
	width := len(l.hidden)
	inputs := l.inputs.weights[:len(l.inputs.weights)-width]
	// With these limits no sum of 64 rows, and no score of the widest layer, can overflow.
	return Network{width, quantize[byte](inputs, 127), quantize[int16](l.outputs.weights, 1023)}
}

func quantize[T byte | int16](weights []float32, limit float64) []T {
	var largest float32 = math.SmallestNonzeroFloat32
	for _, weight := range weights {
		largest = max(largest, weight, -weight)
	}
	rounded := make([]T, len(weights))
	for i, weight := range weights {
		rounded[i] = T(int(max(-limit, min(limit, math.Round(float64(weight/largest)*limit)))))
	}
	return rounded
}
