package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"termsift/internal/corpus/decode"
)

// fieldRole identifies the Record field that a JSON field or a table column supplies.
type fieldRole int

const (
	textRole fieldRole = iota
	titleRole
	urlRole
	idRole
	domainRole
	englishRole
	chineseRole
	roleCount
)

// Fields maps the names of JSON fields and table columns to Record fields. Names are dotted paths in lower case.
type Fields struct {
	names    [roleCount][]string // in order of preference
	required [roleCount]bool     // a table must have the column, and some JSON record the field
	parents  map[string]bool     // the paths of the objects that contain any of names
}

// NewFields returns the default mapping, overridden by each argument that is not empty.
func NewFields(textField, urlField, domainField string) *Fields {
	f := &Fields{parents: map[string]bool{}, names: [roleCount][]string{
		textRole:   {"text", "content", "contents", "raw_content", "body"},
		titleRole:  {"title"},
		urlRole:    {"url", "warc_headers.warc-target-uri", "metadata.warc_url", "metadata.url", "meta.url"},
		idRole:     {"id"},
		domainRole: {"domain"},
	}}
	f.required[textRole] = true
	if textField == "" {
		f.names[englishRole], f.names[chineseRole] = englishFieldNames, chineseFieldNames
	}
	for role, name := range map[fieldRole]string{textRole: textField, urlRole: urlField, domainRole: domainField} {
		if name != "" {
			f.names[role], f.required[role] = []string{normalizeFieldName(name)}, true
		}
	}
	for _, name := range slices.Concat(f.names[:]...) {
		for i, character := range name {
			if character == '.' {
				f.parents[name[:i]] = true
			}
		}
	}
	return f
}

// NewRequiredFields returns a mapping for tables that must have a Record.Text column and a Record.Domain column.
func NewRequiredFields(textNames, domainNames []string) *Fields {
	return &Fields{
		names:    [roleCount][]string{textRole: textNames, domainRole: domainNames},
		required: [roleCount]bool{textRole: true, domainRole: true},
	}
}

func normalizeFieldName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// matchScores holds, per role, the score of the best field so far. Zero means no match.
type matchScores [roleCount]int

// matchField calls assign for each role for which name is the best match so far, and updates scores.
func (f *Fields) matchField(name string, scores *matchScores, assign func(fieldRole)) {
	for role := range roleCount {
		names := f.names[role]
		if i := slices.Index(names, name); i >= 0 && len(names)-i > scores[role] {
			scores[role] = len(names) - i
			assign(role)
		}
	}
}

// columnIndexes holds a table's column index per role, or -1.
type columnIndexes [roleCount]int

func (f *Fields) findColumns(names []string) (columns columnIndexes) {
	for role := range columns {
		columns[role] = -1
	}
	var scores matchScores
	for i, name := range names {
		f.matchField(normalizeFieldName(name), &scores, func(role fieldRole) { columns[role] = i })
	}
	return columns
}

func (c columnIndexes) countMatches() (count int) {
	for _, index := range c {
		if index >= 0 {
			count++
		}
	}
	return count
}

// validateColumns rejects a table that lacks the text column, or a column that a flag names.
func (f *Fields) validateColumns(columns columnIndexes, presentNames []string) error {
	for role := range roleCount {
		if f.required[role] && columns[role] < 0 && (role != textRole || !columns.hasText()) {
			return f.newMissingFieldError(role, presentNames)
		}
	}
	return nil
}

func (f *Fields) newMissingFieldError(role fieldRole, presentNames []string) error {
	name := [roleCount]string{textRole: "text", urlRole: "url", domainRole: "domain"}[role]
	return newRecordError("no "+name+" field", fmt.Sprintf("%q is not among the fields %.300s; name the right one with --%s-field",
		f.names[role][0], strings.Join(presentNames, ", "), name))
}

// fieldValues holds a record's value per role.
type fieldValues [roleCount]string

func (v fieldValues) toRecord() Record {
	if title := v[titleRole]; (strings.HasPrefix(title, "http://") || strings.HasPrefix(title, "https://")) && !strings.Contains(title, " ") {
		v[urlRole], v[titleRole] = cmp.Or(v[urlRole], title), "" // data-prep-kit stores the URL as the title
	}
	for _, role := range [...]fieldRole{textRole, titleRole, englishRole, chineseRole} {
		var err error
		if v[role], err = convertFieldHTML(v[role]); err != nil {
			return Record{Err: err}
		}
	}
	record := Record{Text: v[textRole], Title: v[titleRole], URL: v[urlRole], ID: v[idRole], Domain: v[domainRole]}
	v.addTranslations(&record)
	return record
}

// decodeRecord is toRecord for values that may not be UTF-8. The charset is detected from their concatenation,
// because a short value is ambiguous.
func (v fieldValues) decodeRecord(charsetLabels ...string) Record {
	if !slices.ContainsFunc(v[:], func(value string) bool { return !utf8.ValidString(value) }) {
		return v.toRecord()
	}
	charset, err := decode.DetectCharset([]byte(strings.Join(v[:], "\n")), charsetLabels...)
	if err != nil {
		return Record{Err: err}
	}
	for role, value := range v {
		v[role], _ = charset.NewDecoder().String(value) // replaces invalid sequences, and never fails
	}
	return v.toRecord()
}
