package results

import (
	"encoding/json"
	"maps"
	"slices"

	"termsift/internal/nlp/relations"
)

// ListRunFiles returns every file that a run with this manifest may contain, relative to the run directory and
// excluding the manifest. ok is false if the manifest is invalid or has a newer format.
func ListRunFiles(manifestJSON []byte) (files []string, ok bool) {
	var manifest Manifest
	if json.Unmarshal(manifestJSON, &manifest) != nil || manifest.Format > FormatVersion {
		return nil, false
	}
	if manifest.IsBilingual() {
		return slices.Sorted(maps.Keys(manifest.Checksums)), true
	}
	files = []string{ChangesFile, ReportFile, SkippedFile}
	for _, domain := range manifest.Domains {
		files = append(files, domain.TermsFile(), domain.KeywordsFile(), domain.EquivalentsFile(), domain.UnlistedFile())
	}
	for _, domain := range append(manifest.Domains, manifest.Corpus) {
		for _, relation := range relations.Names {
			files = append(files, domain.PairsFile(relation))
		}
	}
	return files, true
}
