// Package results is the format of a published run: its directory, its manifest and its tables.
//
//	DIR/latest.json                      points to the newest complete run
//	DIR/runs/<id>/manifest.json
//	DIR/runs/<id>/terms/<domain>.tsv
//	DIR/runs/<id>/keywords/<domain>.tsv
//	DIR/runs/<id>/unlisted/<domain>.tsv  terms at the threshold that the list omits
//	DIR/runs/<id>/collocations/<relation>.tsv, and <relation>/<domain>.tsv
package results

import (
	"path"
	"time"

	"termsift/internal/engine/workspace"
	"termsift/internal/mining"
)

// FormatVersion is the version of the published layout. Open rejects a newer one.
const FormatVersion = workspace.FormatVersion

// The files of a run that are not lists.
const (
	ManifestFile = workspace.ManifestFile
	ChangesFile  = "changes.tsv"
	ReportFile   = "report.html"
	SkippedFile  = "skipped.tsv"
)

// Manifest describes one run.
type Manifest struct {
	Format   int       `json:"format"`
	ID       string    `json:"id"`
	Previous string    `json:"previous,omitempty"` // the run that ChangesFile compares with
	Created  time.Time `json:"created"`
	Version  string    `json:"version"` // of termsift
	// Fingerprint is a hash of the inputs' content and of the settings: equal fingerprints imply identical tables.
	Fingerprint string   `json:"fingerprint"`
	Settings    Settings `json:"settings"`
	Inputs      []string `json:"inputs"` // as given on the command line
	// Languages is set in a bilingual run, and in the run of each of its languages.
	Languages []string `json:"languages,omitempty"`
	// InputsHash is HashInputs(Inputs) in the run's working directory.
	InputsHash string `json:"inputs_hash,omitempty"`

	// Corpus aggregates all pages, including those without a domain. Its Name and File are empty.
	Corpus  Domain   `json:"corpus"`
	Domains []Domain `json:"domains"` // sorted by name
	// Skipped is the number of pages and files that were not counted, by reason.
	Skipped map[string]int64 `json:"skipped"`
	// Checksums has every other file of the run, by relative path. The first release wrote none.
	Checksums map[string]FileChecksum `json:"checksums,omitempty"`
}

// Settings is the published form of mining.Parameters.
type Settings struct {
	Language         string `json:"lang"`
	Model            string `json:"model,omitempty"` // the model's content hash
	Only             string `json:"only,omitempty"`  // "terms", "collocations", or empty for both
	Rank             string `json:"rank"`
	Measure          string `json:"measure"`
	Pattern          string `json:"pattern"`
	MinWords         int    `json:"min_words"`
	MaxWords         int    `json:"max_words"`
	MinFreq          int64  `json:"min_freq"`            // 0 derives it from each domain's size
	MinPairFreq      int64  `json:"min_pair_freq"`       // 0 derives it from each domain's size
	Relations        string `json:"relations,omitempty"` // empty for all
	MinSentenceWords int    `json:"min_sentence_words,omitempty"`
	MaxSentenceWords int    `json:"max_sentence_words,omitempty"`
	Top              int    `json:"top"`
	Web              string `json:"web,omitempty"` // the source of page counts
	WebTop           int    `json:"web_top,omitempty"`
	WebWords         int64  `json:"web_words,omitempty"`
	WebField         string `json:"web_field,omitempty"`
	WebIndex         string `json:"web_index,omitempty"`
}

// HasTerms reports whether the run has term lists.
func (s Settings) HasTerms() bool { return mining.Parameters(s).HasTerms() }

// HasCollocations reports whether the run has collocation lists.
func (s Settings) HasCollocations() bool { return mining.Parameters(s).HasCollocations() }

// Domain is the size of one domain and of its lists.
type Domain struct {
	Name        string `json:"name"`
	File        string `json:"file"` // Name sanitized as a file name, without the extension
	Pages       int64  `json:"pages"`
	Words       int64  `json:"words"`
	MinFreq     int64  `json:"min_freq"`      // the threshold used
	MinPairFreq int64  `json:"min_pair_freq"` // the threshold used
	Terms       int64  `json:"terms"`         // terms at the threshold, listed or not
	ListedTerms int64  `json:"listed_terms"`
	Excluded    int64  `json:"excluded,omitempty"` // the terms and keywords at the threshold that --exclude matched
	// The rows of KeywordsFile and EquivalentsFile. With 0, the file may not exist.
	Keywords    int64 `json:"keywords,omitempty"`
	Equivalents int64 `json:"equivalents,omitempty"`
	// CollocationEquivalents is the row count of CollocationEquivalentsFile.
	CollocationEquivalents int64 `json:"collocation_equivalents,omitempty"`
	// Segments is the number of aligned segments, in a bilingual run.
	Segments int64 `json:"segments,omitempty"`
	// Triples and Pairs are by relation: all occurrences, and the rows of the list.
	Triples map[string]int64 `json:"triples,omitempty"`
	Pairs   map[string]int64 `json:"pairs,omitempty"`
}

// TermsFile is the domain's term list, relative to the run's directory.
func (d Domain) TermsFile() string { return path.Join("terms", d.File+".tsv") }

// KeywordsFile is the domain's list of single words. It has the columns of TermColumns.
func (d Domain) KeywordsFile() string { return path.Join("keywords", d.File+".tsv") }

// EquivalentsFile is the domain's bilingual list.
func (d Domain) EquivalentsFile() string { return path.Join("equivalents", d.File+".tsv") }

// UnlistedFile holds the domain's other terms at the threshold: those beyond --top, those shown as
// a variant of a listed term, and the excluded ones. It has the columns of UnlistedColumns.
func (d Domain) UnlistedFile() string { return path.Join("unlisted", d.File+".tsv") }

// PairsFile is the list of one relation, for the domain or for the whole corpus.
func (d Domain) PairsFile(relation string) string {
	return path.Join("collocations", relation, d.File) + ".tsv"
}
