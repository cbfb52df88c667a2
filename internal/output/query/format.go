package query

import (
	"strings"

	"termsift/internal/mining"
	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

// FormatForm returns form or, if that is empty, the spelling of key, whose words are separated by spaces.
func FormatForm(form, key string) string {
	if form != "" {
		return form
	}
	return nlp.SpellKey(strings.ReplaceAll(key, " ", nlp.KeySeparator))
}

// FormatPair returns a pair's most frequent wording, or else its two words in their usual order.
func FormatPair(relation string, pair *mining.Pair) string {
	first, second := relations.MustParse(relation).OrderWords(pair.Head, pair.Dependent)
	return FormatForm(pair.Wording, first+" "+second)
}
