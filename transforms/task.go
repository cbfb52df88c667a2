package transforms

import (
	"context"

	"termsift/internal/engine/progress"
	"termsift/internal/engine/shuffle"
)

// task is one DoFn's work on the elements of one key.
type task struct {
	*processState
	ctx context.Context
}

// stage is a phase of the job.
type stage struct {
	activity  string // shown in the progress line
	afterPlan bool   // its tasks may read task.plan
}

var (
	starting        = stage{"starting", false}
	analyzing       = stage{progress.Analyzing, false}
	hashingCrawl    = stage{"checking the crawl", false}
	planning        = stage{"counting", false}
	mergingCounts   = stage{"counting", true}
	countingTerms   = stage{"counting terms", true}
	scoringTerms    = stage{"scoring terms", true}
	countingPairs   = stage{"counting pairs", true}
	scoringPairs    = stage{"scoring pairs", true}
	findingExamples = stage{"finding examples", true}
	countingPages   = stage{"counting pages", true}
	writing         = stage{"writing", true}
	publishing      = stage{"publishing", true}
)

func (t *task) run(stage stage, work func(*task) error) error {
	defer t.progress.Track(t.ctx, stage.activity)()
	if stage.afterPlan {
		if err := t.loadPlan(); err != nil {
			return err
		}
	}
	return work(t)
}

// blockElement is an element type that only names a block of sorted rows.
type blockElement interface {
	~struct {
		Path           string
		Offset, Length int64
	}
}

// toBlocks converts elements to the blocks that they name.
func toBlocks[T blockElement](elements []T) []shuffle.Block {
	blocks := make([]shuffle.Block, len(elements))
	for i, element := range elements {
		blocks[i] = shuffle.Block(element)
	}
	return blocks
}

// scatter emits each partition's block of the table, unless it is empty, keyed by the partition.
func scatter[T blockElement](table shuffle.Table, partitionCount int, emit func(int, T)) {
	for partition := range partitionCount {
		if block := table.Block(partition, partitionCount); block.Length > 0 {
			emit(partition, T(block))
		}
	}
}

func (t *task) newTempPath() string { return t.job.Workspace.NewTempPath("rows") }

// spillOptions limits one merge or one sort. A task has one of each at a time.
func (t *task) spillOptions() shuffle.SpillOptions {
	return shuffle.SpillOptions{Memory: t.taskMemory / 2, NewTempPath: t.newTempPath}
}

// merge calls read with the rows of the blocks, in key order.
func (t *task) merge(blocks []shuffle.Block, read func(*shuffle.MergeIterator) error) error {
	rows, err := shuffle.Merge(t.ctx, blocks, t.spillOptions())
	if err != nil {
		return err
	}
	defer rows.Close()
	if err := read(rows); err != nil {
		return err
	}
	return rows.Err()
}

// sortAndScatter sorts the rows that fill adds, and emits their blocks by partition.
func sortAndScatter[T blockElement](t *task, partitionCount int, emit func(int, T), fill func(*shuffle.Sorter) error) error {
	sorter := shuffle.NewSorter(t.ctx, t.spillOptions())
	if err := fill(sorter); err != nil {
		return err
	}
	tables, err := sorter.Finish()
	if err == nil && len(tables) > 1 && !t.job.Local { // each table would cost a range read for each partition
		var merged shuffle.Table
		merged, err = shuffle.WriteTable(t.ctx, t.newTempPath(), func(file *shuffle.File) error {
			return shuffle.ForEachRow(t.ctx, shuffle.ListBlocks(tables), t.spillOptions(), file.Add)
		})
		tables = []shuffle.Table{merged}
	}
	if err != nil {
		return err
	}
	for _, table := range tables {
		scatter(table, partitionCount, emit)
	}
	return nil
}

// shuffleRows merges the input blocks, and sorts and scatters the rows that convert makes of them.
func shuffleRows[T blockElement](t *task, input []shuffle.Block, partitionCount int, emit func(int, T), convert func(*shuffle.MergeIterator, *shuffle.Sorter) error) error {
	return sortAndScatter(t, partitionCount, emit, func(out *shuffle.Sorter) error {
		return t.merge(input, func(rows *shuffle.MergeIterator) error { return convert(rows, out) })
	})
}
