// Package export writes a run's lists for other tools: spreadsheets, data frames, termbases and jieba.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"termsift/internal/mining"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/labels"
	"termsift/internal/output/results"
)

// The values of Selection.List other than labels.Terms and the relations.
const (
	Keywords     = "keywords"
	Glossary     = "glossary" // terms and keywords, without their scores
	Equivalents  = "equivalents"
	Collocations = "collocations" // all relations combined
)

var termLists = []string{labels.Terms, Keywords, Glossary}

// Lists are the values of Selection.List.
var Lists = slices.Concat(termLists, []string{Equivalents, Collocations}, relations.Names)

// Formats are the format names that Write accepts.
var Formats = []string{"xlsx", "csv", "parquet", "tbx", "martif", "jieba", "ik"}

// ErrNoRows is Write's error when the selection is empty.
var ErrNoRows = errors.New("nothing to export")

// Selection chooses the rows to export.
type Selection struct {
	List     string
	Domains  []results.Domain // empty means every domain's terms, or the whole corpus's collocations
	Top      int              // maximum rows per list; 0 is unlimited
	Accepted []labels.Label   // if not nil, only rows accepted by these labels are exported
	Type     string           // mining.TypeTerm or mining.TypeName; empty is both
	NewWords bool             // only the Chinese words and tight compounds that a general dictionary lacks

	Corrections labels.Corrections
}

// Result summarizes an export.
type Result struct {
	Rows            int
	Unrepresentable int            // terms that the format cannot represent
	Missing         []labels.Label // accepted labels that match no row
}

// Validate returns an error if the selection cannot be exported from run in format.
func (s Selection) Validate(run *results.Run, format string) error {
	isTermList := slices.Contains(termLists, s.List)
	language := langregistry.Get(run.Settings.Language)
	switch {
	case !slices.Contains(Formats, format):
		return fmt.Errorf("--format %q: choose one of %s", format, strings.Join(Formats, ", "))
	case !slices.Contains(Lists, s.List):
		return fmt.Errorf("--list %q: choose one of %s", s.List, strings.Join(Lists, ", "))
	case s.Top < 0:
		return fmt.Errorf("--top %d: expected a positive count, or 0 for all", s.Top)
	case s.Type != "" && s.Type != mining.TypeTerm && s.Type != mining.TypeName:
		return fmt.Errorf("--type %q: choose term or name", s.Type)
	case !isTermList && (s.Type != "" || s.NewWords):
		return fmt.Errorf("--type and --new-words select terms, and do not apply to --list %s", s.List)
	case s.NewWords && run.Settings.Language != "zh":
		return fmt.Errorf("--new-words needs Chinese, and this run is %s", language.Name)
	case run.Settings.HasTerms() && (s.List == Keywords || s.NewWords || s.Type == mining.TypeName) && run.Checksums == nil:
		return errors.New("this run is from the first release, which had no keywords, names or new words; repeat its termsift run command")
	case s.List == Equivalents && run.Parent == nil:
		return errors.New("--list equivalents needs a run that was made with --lang en,zh")
	case (isTermList || s.List == Equivalents) && !run.Settings.HasTerms(), !isTermList && s.List != Equivalents && !run.Settings.HasCollocations():
		return fmt.Errorf("--list %s: this run was made with --only %s", s.List, run.Settings.Only)
	case !isTermList && termWriters[format] != nil:
		return fmt.Errorf("%s holds only terms; export %s as xlsx, csv or parquet", format, s.List)
	case (format == "jieba" || format == "ik") && language.WordSeparator != "" && slices.Contains(langregistry.BuiltIn, language):
		return fmt.Errorf("%s segments Chinese, and this run is %s", format, language.Name)
	}
	return nil
}

// termWriters write the non-tabular formats. Each returns the number of terms that it could not represent.
var termWriters = map[string]func(io.Writer, *results.Run, Selection, []list[mining.Term]) (unrepresentable int, err error){
	"tbx":    tbx.write,
	"martif": martif.write,
	"jieba":  writeJieba,
	"ik":     writeJieba, // the IK analyzer also reads one word per line
}

// Write exports a selection that has passed Validate. It streams: only a dictionary's words and one domain's equivalents are held in memory.
func Write(ctx context.Context, w io.Writer, run *results.Run, format string, s Selection) (Result, error) {
	if slices.Contains(relations.Names, s.List) && !slices.Contains(run.ListRelations(), s.List) {
		return Result{}, fmt.Errorf("%w: the run has no lists of the relation %s", ErrNoRows, s.List)
	}
	c := selector{Selection: s, isListSelected: map[string]bool{}, isMatched: make([]bool, len(s.Accepted))}
	c.hasEquivalents = s.List == Glossary || format == "tbx" || format == "martif"
	var err error
	switch write := termWriters[format]; {
	case write != nil:
		c.Unrepresentable, err = write(w, run, s, c.selectTerms(ctx, run))
	case s.List == Glossary:
		err = writeTable(w, format, table[mining.Term]{[]string{"domain"}, results.GlossaryColumns, c.selectTerms(ctx, run)})
	case slices.Contains(termLists, s.List):
		err = writeTable(w, format, table[mining.Term]{[]string{"domain"}, results.TermColumns, c.selectTerms(ctx, run)})
	case s.List == Equivalents:
		err = writeTable(w, format, table[mining.Equivalent]{[]string{"domain"}, results.EquivalentColumns, c.selectEquivalents(ctx, run)})
	default:
		err = writeTable(w, format, table[mining.Pair]{[]string{"relation", "domain"}, results.SelectPairColumns(run.Settings, run.ListRelations()...), c.selectPairs(ctx, run)})
	}
	if c.Rows -= c.Unrepresentable; err == nil && c.Rows == 0 {
		err = ErrNoRows
	}
	c.recordMissing()
	return c.Result, err
}
