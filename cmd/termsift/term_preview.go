package main

import (
	"context"
	"strings"

	"termsift/internal/mining"
	"termsift/internal/output/results"
)

// The rows of each kind that a preview shows, and the rows of a list that it searches for them.
const (
	previewLength = 5
	previewDepth  = 200
)

// termPreview is the first rows of a domain's lists by kind, each joined with commas.
type termPreview struct{ terms, names, keywords string }

func previewTerms(ctx context.Context, run *results.Run, domain results.Domain) (preview termPreview, err error) {
	var terms, names []string
	for row, err := range run.ReadTerms(ctx, domain) {
		if err != nil {
			return preview, err
		}
		if row.Rank > previewDepth {
			break
		}
		if row.Type == mining.TypeName {
			names = append(names, row.Term)
		} else {
			terms = append(terms, row.Term)
		}
	}
	preview.terms, preview.names = strings.Join(takeFirst(terms, previewLength), ", "), strings.Join(takeFirst(names, previewLength), ", ")
	preview.keywords, err = formatTopRows(run.ReadKeywords(ctx, domain), func(row *mining.Term) string { return row.Term })
	return preview, err
}

// listExtraLines returns the labelled lines that follow the line of terms.
func (p termPreview) listExtraLines() (lines []string) {
	if p.terms != "" && p.names != "" {
		lines = append(lines, "names: "+p.names)
	}
	if p.keywords != "" {
		lines = append(lines, "keywords: "+p.keywords)
	}
	return lines
}
