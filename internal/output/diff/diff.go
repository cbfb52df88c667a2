// Package diff compares a run with the previous run.
package diff

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// Write adds results.ChangesFile to run, whose tables must be complete. If previous is nil, the file has no rows.
// Lists of any length are compared within the memory limit of spillOptions.
func Write(ctx context.Context, previous, run *results.Run, spillOptions shuffle.SpillOptions) error {
	comparisons := planComparisons(previous, run)
	changeTables := make([][]shuffle.Table, len(comparisons))
	threadCount := runtime.GOMAXPROCS(0)
	perSorterOptions := shuffle.SpillOptions{Memory: spillOptions.Memory / int64(2*threadCount), NewTempPath: spillOptions.NewTempPath}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(threadCount)
	for i, c := range comparisons {
		group.Go(func() (err error) {
			changeTables[i], err = c.findChanges(groupCtx, perSorterOptions)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}

	// Another attempt at this step may have published the run, and pruned previous while this one read it.
	path := storage.Join(run.Directory, results.ChangesFile)
	if _, err := storage.Stat(ctx, path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return results.WriteTable(ctx, path, results.ChangeColumns, func(table *results.TableWriter[results.Change]) error {
		for i, c := range comparisons {
			err := shuffle.ForEachRow(ctx, shuffle.ListBlocks(changeTables[i]), spillOptions, func(_, value []byte) {
				fields := shuffle.Fields(value)
				change, _ := c.classifyChange(fields.Text(), fields.Int(), fields.Int())
				table.Write(&change)
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// planComparisons returns one comparison for each list that both runs enable, in output order.
func planComparisons(previous, run *results.Run) (comparisons []comparison) {
	if previous == nil {
		return nil
	}
	var names []string
	for _, domain := range slices.Concat(previous.Domains, run.Domains) {
		names = append(names, domain.Name)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	addComparisons := func(list string, domains ...string) {
		for _, name := range domains {
			comparisons = append(comparisons, comparison{list, name, getSnapshot(previous, name), getSnapshot(run, name)})
		}
	}
	if previous.Settings.HasTerms() && run.Settings.HasTerms() {
		addComparisons(results.TermsList, names...)
	}
	for _, relation := range run.ListRelations() {
		if slices.Contains(previous.ListRelations(), relation) {
			addComparisons(relation, "")
			addComparisons(relation, names...)
		}
	}
	return comparisons
}

// findChanges joins the two lists by key, and returns the changes in descending order of absolute LLR.
// In an added or removed domain every LLR is 0, and the changes keep the order of the domain's list.
func (c comparison) findChanges(ctx context.Context, spillOptions shuffle.SpillOptions) ([]shuffle.Table, error) {
	byKey := shuffle.NewSorter(ctx, spillOptions)
	var key, value shuffle.Fields
	var entryCount int64
	addEntry := func(entry string, before, after int64) {
		if c.before.Words == 0 || c.after.Words == 0 {
			entryCount++
		}
		key, value = append(key[:0], entry...), value[:0].AddInt(before).AddInt(after).AddInt(entryCount)
		byKey.Add(key, value)
	}
	err := c.before.forEachEntry(ctx, c.list, func(entry string, freq int64) { addEntry(entry, freq, 0) })
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, results.ErrDamaged) {
		return nil, nil // a table of the previous run that was deleted or modified must not fail every later refresh
	}
	if err == nil {
		err = c.after.forEachEntry(ctx, c.list, func(entry string, freq int64) { addEntry(entry, 0, freq) })
	}
	tables, sortErr := byKey.Finish()
	if err = errors.Join(err, sortErr); err != nil {
		return nil, err
	}

	byLLR := shuffle.NewSorter(ctx, spillOptions)
	var entry string
	var before, after, position int64
	flushEntry := func() {
		if change, ok := c.classifyChange(entry, before, after); ok {
			key = append(key[:0].AddDescending(mining.RoundScore(math.Abs(change.LLR))).AddUint64(uint64(position)), entry...)
			value = value[:0].AddText(entry).AddInt(before).AddInt(after)
			byLLR.Add(key, value)
		}
	}
	err = shuffle.ForEachRow(ctx, shuffle.ListBlocks(tables), spillOptions, func(key, value []byte) {
		if string(key) != entry {
			flushEntry()
			entry, before, after = string(key), 0, 0
		}
		fields := shuffle.Fields(value)
		before += fields.Int()
		after += fields.Int()
		position = fields.Int()
	})
	if err != nil {
		return nil, err
	}
	flushEntry()
	return byLLR.Finish()
}
