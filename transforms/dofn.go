package transforms

import (
	"context"
	"sync"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/panics"
)

// The DoFns are registered without Beam's generic wrappers, which would double the build time.
// Elements are few, so the cost of reflection is negligible.

// taskFn is embedded by each DoFn with one output. It runs one task for each element.
type taskFn[A any] struct {
	Job JobRef

	bundle *bundle
	first  *outputBuffer[A]
}

func (fn *taskFn[A]) StartBundle(ctx context.Context, _ func(int, A)) {
	fn.bundle, fn.first = newBundle(ctx, fn.Job), new(outputBuffer[A])
}

func (fn *taskFn[A]) FinishBundle(_ context.Context, emit func(int, A)) error {
	return fn.first.flush(fn.bundle.finish(), emit)
}

// runTask runs work, or on a local runner starts it.
func (fn *taskFn[A]) runTask(stage stage, emit func(int, A), work func(*task, func(int, A)) error) error {
	err := fn.bundle.submit(stage, func(t *task) error { return work(t, fn.first.add) })
	return fn.first.flush(err, emit)
}

// taskFn2 is taskFn with two outputs.
type taskFn2[A, B any] struct {
	Job JobRef

	bundle *bundle
	first  *outputBuffer[A]
	second *outputBuffer[B]
}

func (fn *taskFn2[A, B]) StartBundle(ctx context.Context, _ func(int, A), _ func(int, B)) {
	fn.bundle, fn.first, fn.second = newBundle(ctx, fn.Job), new(outputBuffer[A]), new(outputBuffer[B])
}

func (fn *taskFn2[A, B]) FinishBundle(_ context.Context, emitA func(int, A), emitB func(int, B)) error {
	return fn.second.flush(fn.first.flush(fn.bundle.finish(), emitA), emitB)
}

func (fn *taskFn2[A, B]) runTask(stage stage, emitA func(int, A), emitB func(int, B), work func(*task, func(int, A), func(int, B)) error) error {
	err := fn.bundle.submit(stage, func(t *task) error { return work(t, fn.first.add, fn.second.add) })
	return fn.second.flush(fn.first.flush(err, emitA), emitB)
}

// outputBuffer holds the outputs of concurrent tasks, since only the bundle's goroutine may call Beam's emitters.
type outputBuffer[T any] struct {
	mutex    sync.Mutex
	keys     []int
	elements []T
}

func (b *outputBuffer[T]) add(key int, element T) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.keys, b.elements = append(b.keys, key), append(b.elements, element)
}

// flush emits the buffered elements unless err is set, and returns err.
func (b *outputBuffer[T]) flush(err error, emit func(int, T)) error {
	if err != nil {
		return err
	}
	b.mutex.Lock()
	keys, elements := b.keys, b.elements
	b.keys, b.elements = nil, nil
	b.mutex.Unlock()
	for i, key := range keys {
		emit(key, elements[i])
	}
	return nil
}

// bundle runs the tasks of one Beam bundle. The first error cancels the others.
type bundle struct {
	job     JobRef
	ctx     context.Context
	cancel  context.CancelCauseFunc
	running sync.WaitGroup
}

func newBundle(ctx context.Context, job JobRef) *bundle {
	b := &bundle{job: job}
	b.ctx, b.cancel = context.WithCancelCause(job.applyTo(ctx))
	return b
}

// submit runs a task once the process has a free thread. On a cluster it waits for the result, so that the runner's
// autoscaler sees each element's true cost. Local runners call one DoFn at a time, so there the task is asynchronous.
func (b *bundle) submit(stage stage, work func(*task) error) error {
	process, err := loadProcessState(b.ctx, b.job.Path)
	if err == nil {
		err = process.freeThreads.Acquire(b.ctx, 1)
	}
	if err != nil {
		b.cancel(err)
		return b.finish()
	}
	run := func() {
		defer process.freeThreads.Release(1)
		t := &task{process, b.ctx}
		if err := panics.Guard(func() error { return t.run(stage, work) })(); err != nil {
			b.cancel(err)
		}
	}
	if process.job.Local {
		b.running.Go(run)
		return nil
	}
	run()
	return context.Cause(b.ctx)
}

// finish waits for the bundle's tasks, and returns the first error.
func (b *bundle) finish() error {
	defer b.cancel(nil)
	b.running.Wait()
	return context.Cause(b.ctx)
}

// parDo applies a DoFn that embeds taskFn.
func parDo[A any](s beam.Scope, job JobRef, fn interface{ base() *taskFn[A] }, input beam.PCollection) Collection[A] {
	fn.base().Job = job
	return Collection[A]{beam.ParDo(s, fn, input), job}
}

// parDo2 applies a DoFn that embeds taskFn2.
func parDo2[A, B any](s beam.Scope, job JobRef, fn interface{ base() *taskFn2[A, B] }, input beam.PCollection) (Collection[A], Collection[B]) {
	fn.base().Job = job
	first, second := beam.ParDo2(s, fn, input)
	return Collection[A]{first, job}, Collection[B]{second, job}
}

//nolint:unused // parDo calls it through a generic interface
func (fn *taskFn[A]) base() *taskFn[A] { return fn }

//nolint:unused // parDo2 calls it through a generic interface
func (fn *taskFn2[A, B]) base() *taskFn2[A, B] { return fn }
