package results

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"termsift/internal/storage"
	"termsift/internal/text/delimited"
)

// listRowCounts returns the row count of each list that the manifest implies, by file name.
func (m Manifest) listRowCounts() map[string]int64 {
	rowCounts := map[string]int64{}
	for _, domain := range append(slices.Clone(m.Domains), m.Corpus) {
		if domain.Name != "" && m.Settings.HasTerms() {
			rowCounts[domain.TermsFile()], rowCounts[domain.UnlistedFile()] = domain.ListedTerms, domain.Terms-domain.ListedTerms
		}
		for relation, rowCount := range domain.Pairs {
			rowCounts[domain.PairsFile(relation)] = rowCount
		}
	}
	return rowCounts
}

// hasValidStructure verifies a list of a run whose manifest has no checksums: its encoding, line endings,
// header, cell counts, frequencies, rank order and row count. It cannot detect other text typed into a cell.
func (r *Run) hasValidStructure(ctx context.Context, name string) (bool, error) {
	expectedRowCount, isList := r.listRowCounts()[name]
	if !isList {
		return true, nil
	}
	file, err := storage.Open(ctx, storage.FileInfo{Path: storage.Join(r.Directory, name)}, 0, -1)
	if err != nil {
		return false, err
	}
	defer file.Close()
	reader := delimited.NewReader(file, delimited.Options{Delimiter: '\t'})
	row := Row{header: readHeader(reader), reader: reader}
	requiredColumns := []string{"rank", "term", "key", "freq"}
	if strings.HasPrefix(name, "collocations/") {
		requiredColumns = []string{"rank", "head", "dependent", "freq"}
	} else if strings.HasPrefix(name, "unlisted/") {
		requiredColumns = []string{"key", "freq"}
	}
	isValid := !slices.ContainsFunc(requiredColumns, func(column string) bool { return !slices.Contains(row.header, column) })
	for isValid && reader.Scan() {
		row.Number++
		isValid = utf8.Valid(reader.Bytes()) && !bytes.HasSuffix(reader.Bytes(), []byte("\r\n")) &&
			len(reader.Cells()) == len(row.header) && row.Int("freq") > 0 &&
			(requiredColumns[0] != "rank" || string(row.Cell("rank")) == strconv.Itoa(row.Number))
	}
	return isValid && int64(row.Number) == expectedRowCount, reader.Err()
}
