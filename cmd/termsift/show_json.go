package main

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"

	"termsift/internal/output/query"
	"termsift/internal/output/results"
)

type jsonObject = map[string]any

// buildResultJSON converts result to JSON values, with rows keyed by column name. Arrays are never null.
func buildResultJSON(run *results.Run, result query.Result, top int) jsonObject {
	terms, sketch := []jsonObject{}, []jsonObject{}
	for _, term := range result.Terms {
		domainRanks := []jsonObject{}
		for _, domainRank := range takeFirst(term.Rows, top) {
			var row jsonObject
			if domainRank.Rank > 0 {
				row = buildRowJSON(results.TermColumns, &domainRank.Row)
			} else if domainRank.CValueRank > 0 {
				row = buildRowJSON(results.UnlistedColumns, &domainRank.Row)
			}
			domainRanks = append(domainRanks, jsonObject{
				"domain": domainRank.Domain.Name, "listed": domainRank.Rank > 0, "row": row,
				"holders": domainRank.ContainerCount, "longer": append([]query.Container{}, domainRank.Containers...),
			})
		}
		terms = append(terms, jsonObject{"key": term.Key, "domains": domainRanks})
	}
	for _, collocates := range result.Sketch {
		pairs := []jsonObject{}
		for _, pair := range takeFirst(collocates.Pairs, top) {
			pairs = append(pairs, buildRowJSON(results.SelectPairColumns(run.Settings, collocates.Relation), &pair))
		}
		sketch = append(sketch, jsonObject{"relation": collocates.Relation, "role": collocates.Role, "pos": collocates.POS, "pairs": pairs})
	}
	keywords, equivalents := []jsonObject{}, []jsonObject{}
	for _, keyword := range takeFirst(result.Keywords, top) {
		keywords = append(keywords, jsonObject{"domain": keyword.Domain.Name, "row": buildRowJSON(results.TermColumns, &keyword.Row)})
	}
	for _, equivalent := range takeFirst(result.Equivalents, top) {
		equivalents = append(equivalents, jsonObject{"domain": equivalent.Domain.Name, "row": buildRowJSON(results.EquivalentColumns, &equivalent.Row)})
	}
	return jsonObject{
		"query": result.Query, "terms": terms, "keywords": keywords, "equivalents": equivalents, "sketch": sketch,
		"suggestions": append([]string{}, result.Suggestions...),
	}
}

func buildRowJSON[T any](columns []results.Column[T], row *T) jsonObject {
	object := jsonObject{}
	for _, column := range columns {
		object[column.Name] = column.Value(row)
	}
	return object
}

// unescapedControls matches the control characters that a terminal interprets and that encoding/json does not escape.
var unescapedControls = regexp.MustCompile(`[\x7F-\x{9F}\x{202A}-\x{202E}\x{2066}-\x{2069}]`)

func printJSON(w io.Writer, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, unescapedControls.ReplaceAllStringFunc(string(text), func(control string) string {
		return fmt.Sprintf(`\u%04x`, []rune(control)[0])
	}))
	return err
}

func takeFirst[T any](items []T, count int) []T { return items[:min(len(items), count)] }
