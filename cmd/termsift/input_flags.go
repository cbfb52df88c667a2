package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"termsift/internal/corpus"
)

// addInputFlags adds the flags that configure the corpus reader. The returned function validates and returns their values.
func addInputFlags(flags *pflag.FlagSet) func(ctx context.Context) (corpus.Options, error) {
	var options corpus.Options
	rulesPath := flags.String("domains", "", "`FILE` of rules that map page URLs to domains")
	flags.StringVar(&options.Format, "format", "",
		"`FORMAT` of the inputs: "+strings.Join(corpus.Formats(), ", ")+" (default: by name and content)")
	flags.StringVar(&options.Encoding, "encoding", "", "`CHARSET` of text that is not UTF-8, such as gb18030 (default: detected)")
	flags.StringVar(&options.TextField, "text-field", "", "`FIELD` or column that contains the text (default: text, content or body)")
	flags.StringVar(&options.URLField, "url-field", "", "`FIELD` or column that contains the URL (default: url)")
	flags.StringVar(&options.DomainField, "domain-field", "", "`FIELD` or column that contains the domain (default: domain)")

	return func(ctx context.Context) (corpus.Options, error) {
		err := options.Validate()
		if err == nil && *rulesPath != "" {
			if options.Rules, err = corpus.ReadRules(ctx, *rulesPath); err != nil {
				err = fmt.Errorf("--domains: %w", err)
			}
		}
		if err != nil {
			return corpus.Options{}, usageError{err}
		}
		return options, nil
	}
}
