package evidence

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp/batch"
)

// StoredBatch is the location of an encoded batch, and its pages' domains as indexes into Stats.Domains.
type StoredBatch struct {
	Block   shuffle.Block
	Domains []int64
	Words   map[string]int64 // by domain name; "" is the whole batch
}

// Collect scans batches for the shortlists' entries, and calls addRow with the evidence, in key order. Each pass
// covers as many entries as fit in memory bytes. shortlists must be sorted by lists.Compare.
func Collect(ctx context.Context, stats *corpusstats.Stats, shortlists []lists.Shortlist, batches []StoredBatch, memory int64, addRow func(key, value []byte)) error {
	isPresent := map[int]bool{stats.CorpusIndex: true}
	shares := map[string]float64{}
	for _, storedBatch := range batches {
		shares[""] += float64(storedBatch.Words[""]) / float64(max(1, stats.Domains[stats.CorpusIndex].Words))
		for _, domain := range storedBatch.Domains {
			d := stats.Domains[domain]
			shares[d.Name] += float64(storedBatch.Words[d.Name]) / float64(max(1, d.Words))
			isPresent[int(domain)] = true
		}
	}
	c := collector{stats: stats, batches: batches, addRow: addRow, scanner: NewScanner(corpusstats.NewPattern(stats.Parameters))}
	c.scanner.Shares = shares
	for _, shortlist := range shortlists {
		if !isPresent[shortlist.List.Domain()] {
			continue
		}
		entries, err := shortlist.ReadEntries(ctx)
		if err != nil {
			return err
		}
		for i, entry := range entries {
			if c.addTarget(shortlist.List, i, entry); c.scanner.EstimateMemory() >= memory {
				if err := c.scanBatches(ctx); err != nil {
					return err
				}
			}
		}
	}
	return c.scanBatches(ctx)
}

type collector struct {
	stats   *corpusstats.Stats
	batches []StoredBatch
	addRow  func(key, value []byte)
	scanner *Scanner
	targets []listIndex // in the order in which the scanner got them
	batch   batch.Batch
	encoded []byte // the encoded batch
}

type listIndex struct {
	list  lists.ID
	index uint32
}

func (c *collector) addTarget(l lists.ID, index int, e lists.Entry) {
	if domain := c.stats.Domains[l.Domain()].Name; l.IsTerms() {
		c.scanner.AddTerm(domain, e.Key, e.Freq)
	} else {
		c.scanner.AddPair(domain, l.RelationIndex(), e.Key, e.Freq)
	}
	c.targets = append(c.targets, listIndex{l, uint32(index)})
}

// scanBatches makes one pass for the current targets, emits their evidence, and resets the scanner.
func (c *collector) scanBatches(ctx context.Context) error {
	hasTargets := func(domain int64) bool { return c.scanner.HasTargets(c.stats.Domains[domain].Name) }
	for _, storedBatch := range c.batches {
		if !c.scanner.HasTargets("") && !slices.ContainsFunc(storedBatch.Domains, hasTargets) {
			continue
		}
		var err error
		if c.encoded, err = storedBatch.Block.AppendBlob(ctx, c.encoded[:0]); err != nil {
			return err
		}
		c.batch.DecodeRelations(c.encoded, c.scanner.relations)
		c.scanner.Scan(&c.batch)
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	var (
		result        Evidence
		prefix, value shuffle.Fields
	)
	for i, target := range c.targets {
		if i == 0 || target.list != c.targets[i-1].list {
			prefix = target.list.NewKeyPrefix(lists.EvidenceSection)
		}
		if c.scanner.LoadResult(i, &result).CountPages() > 0 {
			value = result.AppendEncoding(value[:0])
			c.addRow(binary.BigEndian.AppendUint32(prefix, target.index), value)
		}
	}
	shares := c.scanner.Shares
	c.scanner, c.targets = NewScanner(corpusstats.NewPattern(c.stats.Parameters)), c.targets[:0]
	c.scanner.Shares = shares
	return nil
}

// Combine merges the evidence rows that have equal keys. rows must hold the evidence of every scan.
func Combine(rows *shuffle.MergeIterator, addRow func(key, value []byte)) error {
	var (
		merged     Evidence
		key, value shuffle.Fields
	)
	for hasRow := rows.Next(); hasRow; {
		key = append(key[:0], rows.Key()...)
		for merged.Reset(); hasRow && bytes.Equal(rows.Key(), key); hasRow = rows.Next() {
			merged.Merge(rows.Value())
		}
		value = merged.AppendEncoding(value[:0])
		addRow(key, value)
	}
	return rows.Err()
}

// ForEachMerged merges the rows that Collect produced from all batches, and visits each entry of the shortlist by
// its index. The evidence is reused. Every entry was counted in some batch, so one without evidence is an error.
func ForEachMerged(rows *lists.Stream, l lists.ID, shortlist []lists.Entry, visit func(index int, e *Evidence)) error {
	var merged Evidence
	index := -1
	for key, value := range rows.ReadSection(l, lists.EvidenceSection) {
		next := int(binary.BigEndian.Uint32(key))
		if next > index+1 {
			break
		}
		if next != index {
			if index >= 0 {
				visit(index, &merged)
			}
			merged.Reset()
			index = next
		}
		merged.Merge(value)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	if index+1 < len(shortlist) {
		return fmt.Errorf("shortlisted entry %q has no evidence: the cached counts and text disagree; delete work/ in the output directory", lists.FormatKey(shortlist[index+1].Key))
	}
	if index >= 0 {
		visit(index, &merged)
	}
	return nil
}
