package labels

import (
	"regexp"
	"slices"
	"strings"

	"termsift/internal/nlp"
)

// TermSet holds terms by domain and normalized spelling. Those under the domain "" belong to every domain.
// It encodes as JSON, and equal sets have identical encodings.
type TermSet map[string]map[string]bool

// Has reports whether the set holds, for the domain, any of a term's forms: its key,
// its most frequent form or its variants.
func (s TermSet) Has(domain string, forms ...string) bool {
	return len(s) > 0 && slices.ContainsFunc(forms, func(form string) bool {
		spelling := nlp.NormalizeSpelling(form)
		return s[domain][spelling] || s[""][spelling]
	})
}

// Add inserts a term's forms into the set.
func (s TermSet) Add(domain string, forms ...string) {
	for _, form := range forms {
		if spelling := nlp.NormalizeSpelling(form); spelling != "" {
			if s[domain] == nil {
				s[domain] = map[string]bool{}
			}
			s[domain][spelling] = true
		}
	}
}

// ReadExcluded returns the terms to exclude, from the content of a marks file (its rejections,
// each in its own domain), a table, a TBX file, a jieba dictionary or a plain list.
func ReadExcluded(content string) (TermSet, error) {
	table, text, err := decodeTable(content)
	isMarksFile := table.hasColumn("verdict")
	if err != nil && (isMarksFile || table.header == nil) { // in a word list, the table's header may be an entry
		return nil, err
	}
	set := TermSet{}
	if isMarksFile {
		labels, err := table.parseLabels()
		for _, label := range labels {
			if label.List == Terms && !label.Accepted {
				set.Add(label.Domain, label.Key, label.Term)
			}
		}
		return set, err
	}
	if isStructured, err := ScanWordList(text, func(term, _ string) { set.Add("", term) }); isStructured {
		return set, err
	}
	// The last token of "Windows 7" or "contact lens" is a frequency or a tag only in a jieba dictionary.
	isDictionary := jiebaEntryPattern.MatchString(text)
	for line := range strings.Lines(text) {
		term, _, _ := strings.Cut(strings.TrimSpace(line), "\t")
		set.Add("", term)
		if isDictionary {
			set.Add("", jiebaSuffixPattern.ReplaceAllString(term, ""))
		}
	}
	return set, nil
}

// jiebaSuffix matches the optional fields after the word in a jieba entry: a frequency, a tag, or both.
const jiebaSuffix = `[\pZ,;]+(\d+([\pZ,;]+[a-zA-Z]+)?|[a-z]{1,4})\pZ*$`

var (
	jiebaSuffixPattern = regexp.MustCompile(jiebaSuffix)
	jiebaEntryPattern  = regexp.MustCompile(`(?m)\p{Han}` + jiebaSuffix)
)
