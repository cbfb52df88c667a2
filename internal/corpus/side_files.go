package corpus

import (
	"bytes"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"termsift/internal/corpus/format"
	"termsift/internal/engine/workspace"
	"termsift/internal/storage"
)

var (
	descriptionPattern = regexp.MustCompile(`^(?i:(read_?me|licen[cs]es?|copying|copyright)([._-](en|zh|cn|zh[_-]\w+|mit|apache|gpl|bsd|cc[\w.-]*|data|code|lesser))?|` +
		`notice|changelog|citation|authors|contributing|code_of_conduct|(md5|sha\d+)sums)(?i:\.(md|markdown|txt|rst|html))?$`)
	recordFilePattern = regexp.MustCompile(`(?i)\.(jsonl?|ndjson|parquet|csv|tsv|zip|tar|tgz)(\.\w+)?$`)
	// resultPattern matches what termsift writes below an output directory, whose directories may also hold user files.
	resultPattern = regexp.MustCompile(`^(latest\.json$|(runs|work)/\d{8}-\d{6}-\w+/|work/(state\.json$|shards/)|web/[\w-]+-[0-9a-f]{16}\.json$)`)
)

// isCorpusDescription reports whether name, relative to the input directory, is a top-level README, LICENSE or similar.
func isCorpusDescription(name string) bool { return descriptionPattern.MatchString(name) }

// mayHaveOwnDomain reports whether the file's directory or its records can name a domain.
func mayHaveOwnDomain(name string) bool {
	return strings.Contains(name, "/") || recordFilePattern.MatchString(name)
}

// findSkipReason reports whether name alone excludes a file. The reason is empty for an unsupported extension.
// hasDomains is set if a top-level file would form a domain of its own.
func findSkipReason(name string, hasDomains bool) (reason string, isSkipped bool) {
	switch base := path.Base(name); {
	case strings.HasPrefix(base, "~$"), strings.HasSuffix(base, "~"), strings.HasPrefix(base, "#") && strings.HasSuffix(base, "#"):
		return "an editor's lock or backup file", true
	case hasDomains && isCorpusDescription(name):
		return "a description of the corpus; to read it, name it as DOMAIN=FILE", true
	}
	return "", format.HasUnsupportedExtension(name)
}

// isCrawlPageList detects the pages.jsonl of a Browsertrix collection or a WACZ file, which repeats each page's text.
func isCrawlPageList(name string, head []byte) bool {
	return path.Base(path.Dir(name)) == "pages" && bytes.Contains(head[:min(len(head), 100)], []byte(`"json-pages-1.0"`))
}

// removeResults removes what termsift wrote in outputDirectory, and in any other output directory among the files.
func removeResults(files []File, outputDirectory string) []File {
	hasLatestRun := map[string]bool{} // by output directory, with a trailing slash
	if outputDirectory != "" {
		hasLatestRun[strings.TrimSuffix(filepath.ToSlash(canonicalizePath(outputDirectory)), "/")+"/"] = false
	}
	for _, file := range files {
		slashPath := filepath.ToSlash(file.Path)
		end := strings.LastIndex(slashPath, "/runs/") + 1
		if end > 0 && !file.IsArgument && path.Base(file.Name) == workspace.ManifestFile && resultPattern.MatchString(slashPath[end:]) {
			hasLatestRun[slashPath[:end]] = true
		}
	}
	return slices.DeleteFunc(files, func(file File) bool {
		for directory, hasLatest := range hasLatestRun {
			name, ok := strings.CutPrefix(filepath.ToSlash(file.Path), directory)
			if ok && (resultPattern.MatchString(name) || hasLatest && storage.IsLocal(directory) && strings.HasPrefix(name+"/", "latest/")) {
				return true
			}
		}
		return false
	})
}
