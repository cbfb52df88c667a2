package evidence

import (
	"math"

	"termsift/internal/engine/hashtable"
	"termsift/internal/engine/prefetch"
)

// targetStore holds the evidence of a scan in progress. A scan's time is dominated by cache misses, so all that a
// typical occurrence reads is in one cache line, its target, and the rest is in other slices.
type targetStore struct {
	targets     []target
	details     []targetDetails // parallel to targets
	firstTexts  []formText      // of each target's firstForm
	otherForms  []otherForm
	formIndexes hashtable.Table // from getFormKey to 1 + an index in otherForms
	contextSlab []Context       // unused memory for samples
}

type target struct {
	firstForm formCounter // unset while its hash is 0
	// sample is unsorted and may repeat a hash, until it is compacted.
	sample    []Context
	maxHash   uint32 // a context with a greater hash cannot be in the final sample
	lastForm  int32  // 1 + an index in otherForms, or 0
	lastPage  uint32 // the scan's sequence number of the last page counted
	pageCount uint32 // excludes the pages that are split into chunks
}

type targetDetails struct {
	freq           int64
	chunkedPageIDs []uint64
	notes          *notes
}

type formCounter struct {
	hash        uint64
	exampleRank uint64
	count       uint32
	previous    int32 // for an otherForm: the target's lastForm before it
}

type otherForm struct {
	formCounter
	formText
}

type formText struct{ text, example, source string }

// maxSampleCapacity leaves room for some contexts between two compactions of a sample.
const maxSampleCapacity = SampleSize + SampleSize/4

const contextSlabLength = 1 << 12

func getFormKey(targetIndex int32, formHash uint64) uint64 { return formHash + uint64(targetIndex) }

// findOrAddForm returns 1 + the index in otherForms of a target's form with the given hash, or 0 for its firstForm.
func (s *targetStore) findOrAddForm(targetIndex int32, hash uint64) int32 {
	t := &s.targets[targetIndex]
	if t.firstForm.hash == 0 {
		t.firstForm = formCounter{hash: hash, exampleRank: math.MaxUint64}
	}
	if t.firstForm.hash == hash {
		return 0
	}
	key := getFormKey(targetIndex, hash)
	if number := s.formIndexes.Get(key); number != 0 {
		return number
	}
	s.otherForms = append(growByDoubling(s.otherForms), otherForm{formCounter: formCounter{hash: hash, exampleRank: math.MaxUint64, previous: t.lastForm}})
	t.lastForm = int32(len(s.otherForms))
	s.formIndexes.Add(key, t.lastForm)
	return t.lastForm
}

// getForm returns the form that findOrAddForm found. The pointers are valid until a form is added.
func (s *targetStore) getForm(targetIndex, formNumber int32) (*formCounter, *formText) {
	if formNumber == 0 {
		return &s.targets[targetIndex].firstForm, &s.firstTexts[targetIndex]
	}
	form := &s.otherForms[formNumber-1]
	return &form.formCounter, &form.formText
}

func (s *targetStore) allocateSample(capacity int) (sample []Context) {
	if len(s.contextSlab) < capacity {
		s.contextSlab = make([]Context, contextSlabLength)
	}
	sample, s.contextSlab = s.contextSlab[:0:capacity], s.contextSlab[capacity:]
	return sample
}

// addContext appends a context whose hash is at most t.maxHash.
func (s *targetStore) addContext(t *target, context *Context) {
	switch capacity := cap(t.sample); {
	case len(t.sample) < capacity:
	case capacity < maxSampleCapacity:
		t.sample = append(s.allocateSample(min(2*capacity, maxSampleCapacity)), t.sample...)
	default:
		var unsorted [maxSampleCapacity]Context
		t.sample = appendCompacted(t.sample[:0], append(unsorted[:0], t.sample...))
		if len(t.sample) == SampleSize {
			t.maxHash = t.sample[SampleSize-1].Hash
		}
	}
	t.sample = append(t.sample, *context)
}

// appendCompacted fills the empty slice out with the sample of at most maxSampleCapacity unsorted contexts.
func appendCompacted(out, contexts []Context) []Context {
	// The hashes are uniform, so distributing them by their leading bits leaves the insertion sort little to do.
	var maxHash uint32
	for i := range contexts {
		maxHash = max(maxHash, contexts[i].Hash)
	}
	var offsets [2*maxSampleCapacity + 1]uint8
	var order [maxSampleCapacity]uint64
	binCount := 2 * len(contexts)
	scale := uint64(binCount) << 32 / (uint64(maxHash) + 1)
	for i := range contexts {
		offsets[uint64(contexts[i].Hash)*scale>>32+1]++
	}
	for bin := range binCount {
		offsets[bin+1] += offsets[bin]
	}
	for i := range contexts {
		offset := &offsets[uint64(contexts[i].Hash)*scale>>32]
		order[*offset] = uint64(contexts[i].Hash)<<8 | uint64(i)
		*offset++
	}
	for i := 1; i < len(contexts); i++ {
		for j := i; j > 0 && order[j] < order[j-1]; j-- {
			order[j], order[j-1] = order[j-1], order[j]
		}
	}
	for _, key := range order[:len(contexts)] {
		out = appendToSample(out, &contexts[uint8(key)])
	}
	return out
}

// LoadResult sets e to the evidence of a target, by the order in which the targets were added. It reuses e's memory.
func (s *targetStore) LoadResult(targetIndex int, e *Evidence) *Evidence {
	t, details := &s.targets[targetIndex], &s.details[targetIndex]
	e.Reset()
	e.Sample, e.chunkedPageIDs = appendCompacted(e.Sample, t.sample), append(e.chunkedPageIDs, details.chunkedPageIDs...)
	e.pageCount, e.remainingCount, e.notes = int64(t.pageCount), details.freq, details.notes
	addForm := func(counter *formCounter, texts *formText) {
		form := Form{counter.hash, int64(counter.count), texts.text, Example{counter.exampleRank, texts.example, texts.source}}
		if e.remainingCount -= form.Count; form.hash == discontinuousHash {
			form.Count = 0
		}
		e.forms = append(e.forms, form)
		prefetchTexts(texts)
	}
	if t.firstForm.hash != 0 {
		addForm(s.getForm(int32(targetIndex), 0))
	}
	for number := t.lastForm; number != 0; number = s.otherForms[number-1].previous {
		addForm(s.getForm(int32(targetIndex), number))
	}
	if next := targetIndex + prefetchDistance; next < len(s.targets) { // callers load the targets in order
		prefetchTexts(&s.firstTexts[next])
		if number := s.targets[next].lastForm; number != 0 {
			prefetch.Line(&s.otherForms[number-1])
		}
	}
	return e
}

func prefetchTexts(texts *formText) {
	prefetch.String(texts.example)
	prefetch.String(texts.example[min(len(texts.example), 64):])
	prefetch.String(texts.source)
}
