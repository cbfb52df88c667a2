package concordance

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"termsift/internal/nlp/batch"
)

// Line is one occurrence. Left, Match and Right concatenate to its sentence.
type Line struct {
	Left   string `json:"left"`
	Match  string `json:"match"`
	Right  string `json:"right"`
	Domain string `json:"domain"`
	Source string `json:"source"`

	score uint64 // the penalty, above a hash of the text. Lower is clearer, and copies are equal
}

// occurrences counts a Reading, and keeps its clearest distinct lines.
type occurrences struct {
	Reading
	priority   int
	exactCount int64 // of the occurrences that are spelled like the query

	limit    int
	lines    []Line
	maxScore uint64 // of a line that can still be among the first limit
}

func newOccurrences(id readingID, priority, limit int) *occurrences {
	return &occurrences{Reading: Reading{Kind: id.kind, Key: id.key}, priority: priority, limit: limit, maxScore: math.MaxUint64}
}

func newLine(b *batch.Batch, page *batch.Page, sentence, match batch.Span, score uint64) Line {
	line := Line{
		Left: b.Text(b.Tokens[sentence.Start:match.Start]), Match: b.Text(b.Tokens[match.Start:match.End]), Right: b.Text(b.Tokens[match.End:sentence.End]),
		Domain: page.Domain, Source: page.Source, score: score,
	}
	if line.Left != "" && b.Tokens[match.Start-1].SpaceAfter() {
		line.Left += " "
	}
	if line.Right != "" && b.Tokens[match.End-1].SpaceAfter() {
		line.Right = " " + line.Right
	}
	return line
}

func (o *occurrences) addLine(line Line) {
	if o.lines = append(o.lines, line); o.limit > 0 && len(o.lines)/2 > o.limit {
		o.sortLines()
	}
}

func (o *occurrences) merge(other *occurrences) {
	o.Total += other.Total
	o.exactCount += other.exactCount
	o.lines = append(o.lines, other.lines...)
}

// sortLines orders the lines, removes copies and applies the limit.
func (o *occurrences) sortLines() []Line {
	slices.SortFunc(o.lines, func(a, b Line) int {
		if a.score != b.score {
			return cmp.Compare(a.score, b.score)
		}
		return cmp.Or(strings.Compare(a.Source, b.Source), strings.Compare(a.Domain, b.Domain), strings.Compare(a.Left+a.Match+a.Right, b.Left+b.Match+b.Right))
	})
	o.lines = slices.CompactFunc(o.lines, func(a, b Line) bool { return a.score == b.score })
	if o.limit > 0 && len(o.lines) >= o.limit {
		o.lines = o.lines[:o.limit]
		o.maxScore = o.lines[o.limit-1].score
	}
	return o.lines
}
