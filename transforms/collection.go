package transforms

import (
	"encoding/json"
	"reflect"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
)

// Collection is a PCollection<KV<int, T>> of one job. The key is the index of the task that reads the element.
// The type parameter turns a wrongly wired graph into a compile error.
type Collection[T any] struct {
	PCollection beam.PCollection
	job         JobRef
}

// Flatten returns the union of collections, of which there must be at least one.
func Flatten[T any](s beam.Scope, collections ...Collection[T]) Collection[T] {
	inputs := make([]beam.PCollection, len(collections))
	for i, collection := range collections {
		inputs[i] = collection.PCollection
	}
	return Collection[T]{beam.Flatten(s, inputs...), collections[0].job}
}

// registerElement gives T a coder that is opaque to the runner. Flink decodes and re-encodes every element
// whose coder it knows, and fails on some values of Beam's row coder.
func registerElement[T any]() {
	beam.RegisterCoder(reflect.TypeFor[T](), encodeElement, decodeElement)
}

func init() {
	beam.RegisterFunction(encodeElement)
	beam.RegisterFunction(decodeElement)
}

func encodeElement(element beam.T) ([]byte, error) { return json.Marshal(element) }

func decodeElement(elementType reflect.Type, data []byte) (beam.T, error) {
	element := reflect.New(elementType)
	err := json.Unmarshal(data, element.Interface())
	return element.Elem().Interface(), err
}

// collect drains the iterator of a GroupByKey.
func collect[T any](next func(*T) bool) []T {
	var elements []T
	for {
		var element T // a new one each time, since a decoder may reuse its slices
		if !next(&element) {
			return elements
		}
		elements = append(elements, element)
	}
}
