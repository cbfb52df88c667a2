package shuffle

import (
	"context"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"termsift/internal/engine/panics"
	"termsift/internal/storage"
	"termsift/internal/storage/gcs"
)

const (
	openBlockBytes     = 4 * rowGroupBytes // memory per open block, excluding the receive buffer of a GCS stream
	maxFanIn           = 1024
	maxConcurrentOpens = 16 // on GCS, opening a block is latency-bound
)

// SpillOptions are the memory limit and the temporary files of one merge or sort.
type SpillOptions struct {
	Memory      int64
	NewTempPath func() string // returns a unique work file path; the caller removes the files
}

// MergeIterator is a stream of rows in key order. The order of rows with equal keys is unspecified.
//
// It is an LCP-aware loser tree, which never compares a byte twice: each node stores the length of the prefix that its
// key shares with the key that it lost to, and of two keys that lost to the same key, the one with the longer prefix
// sorts first. Adjacent keys share long prefixes, so these lengths alone decide most comparisons.
type MergeIterator struct {
	ctx     context.Context
	cursors []cursor
	losers  []treeNode // losers[0] is the winner: the current row
	started bool
	err     error
}

type treeNode struct {
	cursor       int32
	prefixLength int32 // with the row that beat it; exhausted when the cursor has no row
}

const exhausted = -1

// cursor iterates over one block.
type cursor struct {
	groupDecoder
	frames *frameReader
	file   io.Closer
}

// Merge opens blocks as one stream, which the caller must close. If options.Memory does not allow
// all of them to be open at once, it first merges groups of them into work files.
func Merge(ctx context.Context, blocks []Block, options SpillOptions) (*MergeIterator, error) {
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(b Block) bool { return b.Length == 0 })
	blockBytes := int64(openBlockBytes)
	if slices.ContainsFunc(blocks, func(b Block) bool { return !storage.IsLocal(b.Path) }) {
		blockBytes += gcs.BoundedBufferSize
	}
	fanIn := int(min(max(options.Memory/blockBytes, 2), maxFanIn))
	for len(blocks) > fanIn {
		n := min(fanIn, len(blocks)-fanIn+1)
		merged, err := WriteTable(ctx, options.NewTempPath(), func(file *File) error {
			return ForEachRow(ctx, blocks[:n], options, file.Add)
		})
		if err != nil {
			return nil, err
		}
		blocks = append(blocks[n:], merged.All())
	}
	return openMergeIterator(ctx, blocks)
}

// ForEachRow calls visit for each row of blocks, in key order. key and value are valid only during the call.
func ForEachRow(ctx context.Context, blocks []Block, options SpillOptions, visit func(key, value []byte)) error {
	rows, err := Merge(ctx, blocks, options)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		visit(rows.Key(), rows.Value())
	}
	return rows.Err()
}

func openMergeIterator(ctx context.Context, blocks []Block) (*MergeIterator, error) {
	m := &MergeIterator{ctx: ctx, cursors: make([]cursor, len(blocks)), losers: make([]treeNode, max(len(blocks), 1))}
	var group errgroup.Group
	group.SetLimit(maxConcurrentOpens)
	for i, block := range blocks {
		group.Go(panics.Guard(func() (err error) {
			m.cursors[i].frames, m.cursors[i].file, err = block.openFrames(ctx, storage.OpenBounded)
			return err
		}))
	}
	if err := group.Wait(); err != nil {
		m.Close()
		return nil, err
	}
	m.losers[0].prefixLength = exhausted
	if len(blocks) > 0 {
		m.losers[0] = m.buildTree(1)
	}
	return m, nil
}

// buildTree initializes the subtree at node, and returns its winner.
func (m *MergeIterator) buildTree(node int) treeNode {
	if leaf := node - len(m.cursors); leaf >= 0 {
		return m.advanceCursor(int32(leaf))
	}
	winner, loser := m.buildTree(2*node), m.buildTree(2*node+1)
	if winner.prefixLength <= loser.prefixLength {
		winner, loser = m.compareNodes(winner, loser)
	}
	m.losers[node] = loser
	return winner
}

// Next moves to the next row, and reports whether there is one.
func (m *MergeIterator) Next() bool {
	winner := m.losers[0]
	if m.started && winner.prefixLength != exhausted {
		winner = m.advanceCursor(winner.cursor)
		for node := (int(winner.cursor) + len(m.cursors)) / 2; node > 0; node /= 2 {
			if opponent := &m.losers[node]; winner.prefixLength < opponent.prefixLength {
				winner, *opponent = *opponent, winner
			} else if winner.prefixLength == opponent.prefixLength {
				winner, *opponent = m.compareNodes(winner, *opponent)
			}
		}
		m.losers[0] = winner
	}
	m.started = true
	return winner.prefixLength != exhausted && m.err == nil
}

// compareNodes orders a and b by key. It requires a.prefixLength <= b.prefixLength.
func (m *MergeIterator) compareNodes(a, b treeNode) (winner, loser treeNode) {
	if a.prefixLength < b.prefixLength || a.prefixLength == exhausted {
		return b, a
	}
	x, y := m.cursors[a.cursor].key[a.prefixLength:], m.cursors[b.cursor].key[a.prefixLength:]
	n := computeCommonPrefixLength(x, y)
	if n < len(x) && (n == len(y) || x[n] > y[n]) {
		a, b = b, a
	}
	b.prefixLength += int32(n)
	return a, b
}

// advanceCursor moves cursor i to its next row.
func (m *MergeIterator) advanceCursor(i int32) treeNode {
	c := &m.cursors[i]
	if !c.hasRow() && !m.refillCursor(c) {
		return treeNode{i, exhausted}
	}
	return treeNode{i, int32(c.decodeRow())}
}

func (m *MergeIterator) refillCursor(c *cursor) bool {
	err := m.ctx.Err()
	if err == nil {
		err = c.readGroup(c.frames)
	}
	if err != nil && !errors.Is(err, errEndOfBlock) {
		m.err = err
	}
	return err == nil
}

// Key returns the current row's key. Like Value, it is valid until the next call of Next.
func (m *MergeIterator) Key() []byte { return m.cursors[m.losers[0].cursor].key }

// Value is the current row's value.
func (m *MergeIterator) Value() []byte { return m.cursors[m.losers[0].cursor].value }

// Err is the error that ended the stream early, if any.
func (m *MergeIterator) Err() error { return m.err }

// Close releases the blocks' files.
func (m *MergeIterator) Close() {
	for _, c := range m.cursors {
		if c.file != nil {
			c.file.Close()
		}
	}
}
