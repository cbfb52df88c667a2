package export

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"termsift/internal/mining"
	"termsift/internal/output/query"
	"termsift/internal/output/results"
)

// jiebaWordPattern matches the strings that jieba can emit as one token; it always splits at any other character.
var jiebaWordPattern = regexp.MustCompile(`^[\x{4E00}-\x{9FD5}a-zA-Z0-9+#&._%-]+$`)

// writeJieba writes a user dictionary of the terms, their headwords and their variants, one per line.
//
// Entries have no frequency or tag. jieba then assigns each word the minimum weight that prevents splitting it,
// and never lowers an existing weight, as a corpus frequency could. It derives that weight from the words already
// loaded, so entries are sorted by length.
func writeJieba(w io.Writer, _ *results.Run, _ Selection, lists []list[mining.Term]) (unrepresentable int, err error) {
	var entries []string
	for _, list := range lists {
		for term, err := range list.rows {
			if err != nil {
				return 0, err
			}
			previousCount := len(entries)
			for _, form := range append(term.Variants, query.FormatForm(term.Term, term.Key), term.Headword) {
				if word := query.FormatForm("", width.Fold.String(form)); jiebaWordPattern.MatchString(word) {
					entries = append(entries, word+"\n")
				}
			}
			if len(entries) == previousCount {
				unrepresentable++
			}
		}
	}
	slices.SortFunc(entries, func(a, b string) int {
		return cmp.Or(cmp.Compare(utf8.RuneCountInString(a), utf8.RuneCountInString(b)), cmp.Compare(a, b))
	})
	_, err = io.WriteString(w, strings.Join(slices.Compact(entries), ""))
	return unrepresentable, err
}
