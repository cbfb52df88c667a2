package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/text/unicode/norm"

	"termsift/internal/nlp/analyzer"
	"termsift/internal/output/labels"
	"termsift/internal/storage"
	"termsift/internal/text"
)

// addAnalyzerFlags adds --model and --dictionary.
func addAnalyzerFlags(flags *pflag.FlagSet, model, dictionary *string) {
	flags.StringVar(model, "model", "", "`FILE` from 'termsift train', instead of a built-in model")
	flags.StringVar(dictionary, "dictionary", "", "`FILE` of words that are never split, as CSV, TBX or one per line, each with an optional tag")
}

// readModel reads the --model file and checks it against --lang. It returns nil if path is empty.
func readModel(ctx context.Context, path, language string) (model *analyzer.Model, err error) {
	if path == "" {
		return nil, nil
	}
	data, err := storage.ReadFile(ctx, path)
	if err == nil {
		model, err = analyzer.ReadModel(data)
	}
	if err == nil && language != "auto" && !slices.Contains(strings.Split(language, ","), model.Language()) {
		err = fmt.Errorf("the model's language is %q, but --lang is %q", model.Language(), language)
	}
	if err != nil {
		return nil, fmt.Errorf("--model %s: %w", path, err)
	}
	return model, nil
}

// readDictionary returns the --dictionary file's decoded text and its parsed form, or nil if path is empty.
func readDictionary(ctx context.Context, path string) (data []byte, dictionary *analyzer.Dictionary, err error) {
	if path == "" {
		return nil, nil, nil
	}
	var decoded string
	if data, err = storage.ReadFile(ctx, path); err == nil {
		decoded, err = text.Decode(string(data))
	}
	if err == nil {
		decoded, err = convertToDictionaryLines(norm.NFC.String(decoded))
	}
	if err == nil {
		dictionary, err = analyzer.ReadDictionary(decoded)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("--dictionary %s: %w", path, err)
	}
	return []byte(decoded), dictionary, nil
}

// convertToDictionaryLines rewrites a table or a TBX file in the format of analyzer.ReadDictionary.
func convertToDictionaryLines(content string) (string, error) {
	var lines strings.Builder
	isStructured, err := labels.ScanWordList(content, func(term, tag string) {
		// The tab ends the word, and the frequency keeps the line's last field from being taken for a tag.
		lines.WriteString(strings.Join(strings.Fields(term), " ") + "\t1 " + strings.Join(strings.Fields(tag), " ") + "\n")
	})
	if !isStructured {
		return content, nil
	}
	return lines.String(), err
}
