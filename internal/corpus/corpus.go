// Package corpus converts input files to pages of clean text, each with a domain.
//
// [List] finds the files, [Listing.SplitIntoShards] partitions them, and [Shard.Read] reads one shard: package decode
// handles compression, archives and charsets, and package format parses each document into records. A record becomes
// a [Page], or is counted in [ReadStats]. Pages never depend on the sharding. docs/inputs.md documents the behavior.
package corpus

import (
	"fmt"
	"strings"

	"termsift/internal/corpus/format"
	"termsift/internal/text"
)

// Options are the settings that determine which pages a file yields. The zero value suits most corpora.
type Options struct {
	Format      string // one of Formats; by default it is detected from each file's name and first bytes
	Encoding    string // the charset label for text that is not UTF-8; by default it is detected
	TextField   string // the field or column with the text; a.b is field b of object a
	URLField    string
	DomainField string
	Language    string // the code of a built-in language skips pages in other languages; any other value skips none
	// Bilingual is set if another pass reads the other built-in language. Text in that language is then not counted as
	// skipped, language tags in paths are not domains, and pages have a Link.
	Bilingual bool  `json:",omitempty"`
	Rules     Rules // if set, URLs determine the domains
}

// Validate rejects an unknown format or charset.
func (o Options) Validate() error {
	if o.Format != "" && format.Lookup(o.Format) == nil {
		return fmt.Errorf("--format %q is not one of %s", o.Format, strings.Join(Formats(), ", "))
	}
	if o.Encoding != "" && text.LookupCharset(o.Encoding) == nil {
		return fmt.Errorf("--encoding %q is not a known charset; examples are gb18030, big5, utf-16le and windows-1252", o.Encoding)
	}
	return nil
}

func (o Options) getOverrides() format.Overrides {
	return format.Overrides{Format: o.Format, Encoding: o.Encoding}
}

// Formats returns the valid values of Options.Format.
func Formats() []string { return format.ListNames() }

// Page is a record, a text file or a CoNLL-U document, or one chunk of a long one.
type Page struct {
	Domain     string // "" if no rule matches
	Source     string // the URL, the ID, or the path relative to the input directory; optionally with a #fragment
	Text       string // valid UTF-8 with no control characters except \n and \t; the caller may retain it
	CoNLLU     bool   // Text is valid CoNLL-U, and is not cleaned
	ChunkIndex int    // zero-based; a chunk is about 1 MB
	ID         uint64 // shared by the chunks of one page; 0 for a page with a single chunk
	Link       Link
}
