package results

import (
	"termsift/internal/mining/corpusstats"
	"termsift/internal/nlp/relations"
)

// NewDomains returns the manifest's entries for stats.Domains, without the sizes of their lists.
func NewDomains(stats *corpusstats.Stats) []Domain {
	var names []string
	for _, domain := range stats.Domains[:stats.CorpusIndex] {
		names = append(names, domain.Name)
	}
	fileNames := append(AssignFileNames(names), "")
	domains := make([]Domain, len(stats.Domains))
	for i, domain := range stats.Domains {
		domains[i] = Domain{Name: domain.Name, File: fileNames[i], Pages: domain.Pages, Words: domain.Words, MinFreq: domain.MinFreq, MinPairFreq: domain.MinPairFreq}
		if stats.Parameters.HasCollocations() {
			domains[i].Triples, domains[i].Pairs = map[string]int64{}, map[string]int64{}
			for index, relation := range relations.Names {
				if stats.HasRelation(index) {
					domains[i].Triples[relation] = domain.Triples[index]
				}
			}
		}
	}
	return domains
}

// ListRelations returns the names of the relations that the run has lists for, in the order of relations.Table.
func (m *Manifest) ListRelations() (names []string) {
	for _, name := range relations.Names {
		if _, ok := m.Corpus.Pairs[name]; ok {
			names = append(names, name)
		}
	}
	return names
}
