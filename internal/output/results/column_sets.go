package results

import (
	"slices"
	"strings"

	"termsift/internal/mining"
	"termsift/internal/nlp/relations"
)

// SelectPairColumns returns the columns that the list of any of the relations has, in a run with these settings.
func SelectPairColumns(settings Settings, relationNames ...string) []Column[mining.Pair] {
	hasPOS := slices.ContainsFunc(relationNames, func(name string) bool { return relations.MustParse(name).HasMixedHeads() })
	return slices.DeleteFunc(slices.Clone(PairColumns), func(c Column[mining.Pair]) bool {
		return c.Name == "pos" && !hasPOS || strings.HasPrefix(c.Name, "web_") && settings.Web == ""
	})
}

// ColumnNames returns the columns' names.
func ColumnNames[T any](columns []Column[T]) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}
