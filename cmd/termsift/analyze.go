package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"termsift/internal/corpus"
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/conllu"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/text/terminal"
)

func init() { commands = append(commands, newAnalyzeCommand) }

type analyzeFlags struct {
	language, model, dictionary string
	noParse                     bool
	input                       corpus.Options
}

func newAnalyzeCommand() *cobra.Command {
	var f analyzeFlags
	command := &cobra.Command{
		Use:   "analyze [FILE]",
		Short: "Print the words, tags and dependency trees of a text as CoNLL-U",
		Long:  "Print the words, lemmas, tags and dependency trees that 'termsift run' finds in a file, or in standard input, as CoNLL-U.",
		Example: `  echo "They strongly oppose the new tax." | termsift analyze --lang en
  termsift analyze --lang zh --dictionary words.txt page.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.language, "lang", "auto", "`LANGUAGE` of the text: auto, zh or en")
	addAnalyzerFlags(flags, &f.model, &f.dictionary)
	flags.BoolVar(&f.noParse, "no-parse", false, "skip dependency parsing; words and tags are unchanged")
	flags.StringVar(&f.input.Encoding, "encoding", "", "`CHARSET` of text that is not UTF-8, such as gb18030 (default: detected)")
	completeChoices(command, "lang", "auto", "zh", "en")
	return command
}

func (f *analyzeFlags) run(command *cobra.Command, args []string) error {
	ctx := command.Context()
	model, options, err := f.loadModel(ctx)
	if err != nil {
		return usageError{err}
	}
	if len(args) == 0 || args[0] == "-" {
		// The corpus reader, which applies the same decoding and cleaning as a run, accepts only files.
		path, err := copyToTempFile(ctx, command.InOrStdin())
		defer os.Remove(path)
		if err != nil {
			return err
		}
		args, f.input.Format = []string{path}, "text"
	}
	listing, err := corpus.List(ctx, args, "")
	if err != nil {
		return usageError{err}
	}
	if model == nil {
		language, err := listing.DetectLanguage(ctx, f.input)
		if err != nil {
			return err
		}
		if model, err = langregistry.LoadModel(language); err != nil {
			return err
		}
	}
	return f.printCoNLLU(ctx, command.OutOrStdout(), listing, analyzer.New(model, options))
}

// loadModel returns a nil model if the language must be detected from the text.
func (f *analyzeFlags) loadModel(ctx context.Context) (model *analyzer.Model, options analyzer.Options, err error) {
	options = analyzer.Options{Parse: !f.noParse, TagAddressesAsNames: true}
	if _, options.Dictionary, err = readDictionary(ctx, f.dictionary); err != nil {
		return nil, options, err
	}
	if model, err = readModel(ctx, f.model, f.language); err != nil {
		return nil, options, err
	}
	if model == nil && f.language != "auto" {
		if model, err = langregistry.LoadModel(f.language); err != nil {
			return nil, options, fmt.Errorf("--lang: %w", err)
		}
	}
	return model, options, f.input.Validate()
}

// copyToTempFile copies input to a temporary file, which the caller removes even after an error.
func copyToTempFile(ctx context.Context, input io.Reader) (path string, err error) {
	file, err := os.CreateTemp("", "termsift-*.txt")
	if err != nil {
		return "", err
	}
	copyResult := make(chan error, 1)
	go func() {
		_, err := io.Copy(file, input)
		copyResult <- err
	}()
	select {
	case err = <-copyResult:
	case <-ctx.Done():
		err = ctx.Err()
	}
	return file.Name(), errors.Join(err, file.Close())
}

func (f *analyzeFlags) printCoNLLU(ctx context.Context, out io.Writer, listing *corpus.Listing, analyzer *analyzer.Analyzer) error {
	var totalStats corpus.ReadStats
	var text []byte
	printer := conllu.Printer{Vocabulary: analyzer.Vocabulary()}
	for _, shard := range listing.SplitIntoShards(1 << 62) {
		stats, err := shard.Read(ctx, f.input, nil, func(page corpus.Page) error {
			if page.CoNLLU {
				return fmt.Errorf("%s is already in CoNLL-U format", page.Source)
			}
			if page.ChunkIndex == 0 && f.input.Format == "" {
				text = fmt.Appendf(text, "# newdoc id = %s\n", terminal.Sanitize(page.Source))
			}
			var err error
			flush := func() {
				if err == nil {
					_, err = out.Write(text)
				}
				text = text[:0]
			}
			analyzer.Analyze(page.Text, func(sentence []nlp.Word) {
				if text = printer.Append(text, sentence); len(text) >= 60<<10 { // a larger buffer would evict the model from the CPU cache
					flush()
				}
			})
			if flush(); analyzer.TrimVocabulary() {
				printer = conllu.Printer{Vocabulary: analyzer.Vocabulary()}
			}
			return err
		})
		if err != nil {
			return err
		}
		totalStats.Add(stats)
	}
	if totalStats.Unsupported.Count > 0 {
		return errors.New(totalStats.Unsupported.First[0].String())
	}
	return totalStats.CheckErrorRate(0)
}
