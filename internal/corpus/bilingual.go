package corpus

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
	"termsift/internal/nlp/langid"
)

// Link pairs a page with its translation. It is zero unless Options.Bilingual is set.
type Link struct {
	Key       uint64 // shared by the pages of a document and of its translation
	Position  int64  // orders the pages of one language that share Key
	IsAligned bool   // the input states that the two sides are translations, as in a TMX unit
	IsFile    bool   // the sides are separate files, paired by name
}

const (
	englishTagPattern = `en(?:[-_](?:us|gb|uk))?|eng|english|英文版?|英语`
	chineseTagPattern = `(?:zh(?:[-_]han[st])?(?:[-_](?:cn|tw|hk|sg))?|zho|cn|chs|chinese|中文版?)`
	anyTagPattern     = `(?:(` + englishTagPattern + `)|(` + chineseTagPattern + `))`
)

var (
	directoryTagPattern = regexp.MustCompile(`(?i)^` + anyTagPattern + `$`)
	// A tag is a file name's last word before its extensions, or else its first word.
	suffixTagPattern = regexp.MustCompile(`(?i)(?:^|[-._ (（]+)` + anyTagPattern + `[)）]?((?:\.[a-z][a-z0-9]{0,7})*)$`)
	prefixTagPattern = regexp.MustCompile(`(?i)^` + anyTagPattern + `[-_ ]+()`)
)

// parseDirectoryTag returns the language that a directory is named for, or "".
func parseDirectoryTag(name string) string {
	switch match := directoryTagPattern.FindStringSubmatch(name); {
	case match == nil:
		return ""
	case match[1] != "":
		return "en"
	}
	return "zh"
}

// splitLanguageTag returns the language that a relative path is tagged with, or "", and the path without its tags.
func splitLanguageTag(name string) (language, untagged string) {
	directory, base := path.Split(name)
	for element := range strings.SplitSeq(directory, "/") {
		if tag := parseDirectoryTag(element); tag != "" {
			language = tag
		} else if element != "" {
			untagged += element + "/"
		}
	}
	for _, pattern := range []*regexp.Regexp{suffixTagPattern, prefixTagPattern} {
		if match := pattern.FindStringSubmatchIndex(base); match != nil {
			if language = "zh"; match[2] >= 0 {
				language = "en"
			}
			return language, untagged + base[:match[0]] + base[match[6]:]
		}
	}
	return language, untagged + base
}

// AssignLanguages sets File.Language for a bilingual run, from the part of an argument that File.Name lacks: a prefix
// en= or zh=, or an input directory that is named for a language, if another is named for the other language.
func (l *Listing) AssignLanguages() {
	const maxAncestorCount = 3
	tags := make([]string, len(l.Files))
	for i, file := range l.Files {
		directory := strings.TrimSuffix(filepath.ToSlash(file.Path), file.Name)
		for range maxAncestorCount {
			var element string
			directory, element = path.Split(strings.TrimSuffix(directory, "/"))
			tags[i] = cmp.Or(tags[i], parseDirectoryTag(element))
		}
	}
	hasBothLanguages := slices.Contains(tags, "en") && slices.Contains(tags, "zh")
	for i := range l.Files {
		if file := &l.Files[i]; parseDirectoryTag(file.Domain) != "" {
			file.Language, file.Domain = parseDirectoryTag(file.Domain), ""
		} else if hasBothLanguages {
			file.Language = tags[i]
		}
	}
}

// documentTag is what a document's path says about its language.
type documentTag struct {
	language     string // "" if the path has no tag
	untaggedName string
	pairKey      uint64
}

// getTag returns the document's tag. It must be called only in a bilingual run.
func (d *document) getTag() *documentTag {
	if d.tag == nil {
		language, untagged := splitLanguageTag(d.name)
		stem := decode.TrimCompressionExtensions(untagged)
		d.tag = &documentTag{cmp.Or(language, d.file.Language), untagged, xxh3.HashString(strings.ToLower(normalizeDomain(stem)))}
	}
	return d.tag
}

// multilingualFormats may hold translation units, whatever the file's name.
var multilingualFormats = []string{"tmx", "xliff", "po", "jsonl", "csv", "tsv", "xlsx", "parquet"}

// belongsToOtherLanguage reports whether the other language of a bilingual run reads all of the document.
func (d *document) belongsToOtherLanguage(detected *format.Format) bool {
	return d.reader.Bilingual && d.getTag().language != "" && d.getTag().language != d.reader.Language &&
		!slices.Contains(multilingualFormats, detected.Name)
}

// routeRecord reduces a cleaned record to the text of r.Language, and returns its link.
// isRouted is false if the record has text only for the other language of the bilingual run.
func (r *shardReader) routeRecord(d *document, position format.Position, record *format.Record) (link Link, isRouted bool) {
	switch tag := d.getTag(); {
	case record.Translations != nil:
		if record.Translations["en"] != "" && record.Translations["zh"] != "" {
			link = Link{Key: hashRecordLocation(d, position), IsAligned: true}
		}
		return link, record.SkipReason != OtherLanguage || record.Translations["en"]+record.Translations["zh"] == ""
	case tag.language != "":
		return Link{Key: tag.pairKey, Position: position.Key, IsFile: true}, tag.language == r.Language
	case record.SkipReason != "" || record.Text == "":
		return link, true
	case record.IsCoNLLU:
		return link, isChineseText(joinLeadingForms(record.Text)) == (r.Language == "zh")
	}
	size := len(record.Text)
	if record.Text = selectParagraphs(record.Text, r.Language); len(record.Text)*5 > size && len(record.Text)*5 < size*4 {
		link.Key = hashRecordLocation(d, position) // a document may alternate between paragraphs and their translations
	}
	return link, record.Text != ""
}

// isChineseText is true for technical Chinese, which may have more Latin letters than Han characters.
func isChineseText(text string) bool {
	scripts := langid.CountScripts(text)
	return scripts.Han > 0 && scripts.Han*3 >= scripts.Latin
}

// selectParagraphs returns the lines of text that are in language. A line without letters, or a short Latin line that
// may be the end of a wrapped Chinese paragraph, follows the line before it.
func selectParagraphs(text, language string) string {
	const maxWrappedLetterCount = 12
	var selected strings.Builder
	isChinese, followsBlankLine := isChineseText(text), true
	for line := range strings.Lines(text) {
		scripts := langid.CountScripts(line)
		if scripts.Han > 0 || scripts.Latin > maxWrappedLetterCount || scripts.Latin > 0 && followsBlankLine {
			wasChinese := isChinese
			if isChinese = isChineseText(line); wasChinese != isChinese && !followsBlankLine {
				selected.WriteByte('\n')
			}
		}
		if followsBlankLine = strings.TrimSpace(line) == ""; isChinese == (language == "zh") {
			selected.WriteString(line)
		}
	}
	return strings.TrimSpace(selected.String())
}
