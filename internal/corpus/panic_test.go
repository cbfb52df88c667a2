package corpus

import (
	"context"
	"strings"
	"testing"

	"termsift/internal/corpus/format"
	"termsift/internal/testutil/storagetest"
)

func TestPanicWhileBuildingRecordFailsRead(t *testing.T) {
	r := new(shardReader)
	_ = r.newDocument(&File{}, "a.txt").EmitAsync(format.Position{}, func() format.Record { panic("injected") })
	if r.drainQueue(0); r.err == nil || !strings.Contains(r.err.Error(), "panic_test.go") {
		t.Errorf("error = %v, expected a stack trace", r.err)
	}
}

// panickingContext panics in the goroutine that starts a request with it.
type panickingContext struct{ context.Context }

func (panickingContext) Done() <-chan struct{} { panic("injected") }

func TestPanicWhileListingIsAnError(t *testing.T) {
	_, err := List(panickingContext{t.Context()}, []string{storagetest.Bucket(t)}, "")
	if err == nil || !strings.Contains(err.Error(), "panic_test.go") {
		t.Errorf("error = %v, expected a stack trace", err)
	}
}
