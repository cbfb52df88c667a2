package transforms

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"termsift/internal/engine/progress"
	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/shardanalysis"
)

const (
	defaultThreadMemory = 768 << 20
	termsThreadMemory   = 432 << 20 // the default without collocations, whose shortlists need the most memory
	minThreadMemory     = 64 << 20
	binaryMemory        = 48 << 20 // the executable's pages, which count toward the resident size but not Go's limit
)

// Resources are the threads and the heap bytes that a job's tasks use in one process.
type Resources struct {
	Threads int
	Memory  int64
}

// OnJobStart is nil, or is called once in each process that runs tasks of a job.
// It lets a program fit the Go runtime's limits to the job: this package changes none of them.
var OnJobStart func(Resources)

// cpuCount is read before OnJobStart can lower GOMAXPROCS.
var cpuCount = runtime.GOMAXPROCS(0)

func (j Job) chooseResources() Resources {
	threads, threadMemory := cmp.Or(j.Threads, cpuCount), int64(defaultThreadMemory)
	if j.Memory > 0 {
		return Resources{int(max(1, min(int64(threads), j.Memory/minThreadMemory))), max(j.Memory-binaryMemory, j.Memory/2)}
	}
	if !j.HasCollocations() {
		threadMemory = termsThreadMemory
	}
	return Resources{threads, int64(max(threads, 2)) * threadMemory}
}

// processState is what the tasks of one job share within a process. No result depends on which tasks share one.
type processState struct {
	job         Job
	threads     int
	taskMemory  int64
	freeThreads *semaphore.Weighted
	progress    *progress.Reporter

	mutex    sync.Mutex
	analyzer *shardanalysis.Analyzer // released when the plan is loaded
	plan     *plan
	crawler  *shardanalysis.CrawlScanner
}

var processStates = struct {
	sync.Mutex
	byJobPath map[string]*processState
}{byJobPath: map[string]*processState{}}

func loadProcessState(ctx context.Context, jobPath string) (*processState, error) {
	processStates.Lock()
	defer processStates.Unlock()
	if p := processStates.byJobPath[jobPath]; p != nil {
		return p, nil
	}
	p := new(processState)
	if err := shuffle.Load(ctx, jobPath, &p.job); err != nil {
		return nil, err
	}
	resources := p.job.chooseResources()
	p.threads = resources.Threads
	p.taskMemory = resources.Memory / int64(2*p.threads) // the other half is for the garbage collector
	p.freeThreads = semaphore.NewWeighted(int64(p.threads))
	p.progress = progress.NewReporter(p.job.Workspace)
	if OnJobStart != nil {
		OnJobStart(resources)
	}
	if err := p.job.loadDictionary(ctx); err != nil {
		return nil, err
	}
	processStates.byJobPath[jobPath] = p
	return p, nil
}

// Release frees what this process has loaded for the job.
func (r JobRef) Release() {
	processStates.Lock()
	defer processStates.Unlock()
	if p := processStates.byJobPath[r.Path]; p != nil {
		for _, language := range p.job.Languages {
			delete(processStates.byJobPath, language.Path)
		}
	}
	delete(processStates.byJobPath, r.Path)
}

// loadOnce returns *cached, a field of p, and first sets it with load if it is nil.
func loadOnce[T any](p *processState, cached **T, load func() (*T, error)) (*T, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if *cached == nil {
		value, err := load()
		if err != nil {
			return nil, err
		}
		*cached = value
	}
	return *cached, nil
}
