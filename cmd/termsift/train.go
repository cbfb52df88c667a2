package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/storage"
)

func init() { commands = append(commands, newTrainCommand) }

type trainFlags struct {
	out                                 string
	silver, wordLists, lemmas, variants []string
	training                            analyzer.Training
}

func newTrainCommand() *cobra.Command {
	var f trainFlags
	command := &cobra.Command{
		Use:   "train TREEBANK... --lang CODE --out FILE",
		Short: "Train a model for --model from CoNLL-U treebanks",
		Long: "Learn a language's words, lemmas, tags and trees from treebanks in CoNLL-U, for 'run --model' and 'analyze --model'.\n" +
			"The same files in the same order give the same model. docs/models.md describes the optional files.",
		Example:               "  termsift train de_gsd-ud-train.conllu --lang de --out de.model",
		DisableFlagsInUseLine: true,
		Args:                  cobra.MinimumNArgs(1),
		RunE:                  f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.training.Language, "lang", "", "`CODE` of the language, such as de")
	flags.StringVar(&f.out, "out", "", "`FILE` to write the model to")
	flags.IntVar(&f.training.Epochs, "epochs", 20, "`N` passes over the treebanks")
	flags.IntVar(&f.training.Width, "width", 32, "`N` units in the tagger; more are slower and more accurate")
	flags.IntVar(&f.training.ParserWidth, "parser-width", 0, "`N` units in the parser (default: twice --width)")
	flags.StringArrayVar(&f.silver, "silver", nil, "`FILE` of CoNLL-U that a model labeled; may be repeated")
	flags.StringArrayVar(&f.wordLists, "words", nil, "`FILE` of words with counts and classes; may be repeated")
	flags.StringArrayVar(&f.lemmas, "lemmas", nil, "`FILE` of words with tags and lemmas; may be repeated")
	flags.StringArrayVar(&f.variants, "variants", nil, "`FILE` of character variants and their canonical forms; may be repeated")
	return command
}

func (f *trainFlags) run(command *cobra.Command, treebanks []string) error {
	ctx, training := command.Context(), &f.training
	training.PrepareSentence = langregistry.Get(training.Language).PrepareTreebankSentence
	if err := f.loadFiles(ctx, treebanks); err != nil {
		return usageError{err}
	}
	out, err := storage.Create(ctx, f.out) // before training, so that an invalid path fails early
	if err != nil {
		return usageError{fmt.Errorf("--out: %w", err)}
	}
	defer out.Abort()
	training.Progress = func(epoch int) { fmt.Fprintf(command.ErrOrStderr(), "epoch %d of %d done\n", epoch, training.Epochs) }
	model, err := training.Train(ctx)
	if err != nil {
		return err
	}
	if _, err := out.Write(model); err != nil {
		return err
	}
	return out.Commit()
}

func (f *trainFlags) loadFiles(ctx context.Context, treebanks []string) error {
	training := &f.training
	switch {
	case training.Language == "" || training.Language == "auto":
		return errors.New("--lang must name the treebanks' language, such as de")
	case f.out == "":
		return errors.New("--out must name the model's file")
	case training.Epochs < 1:
		return errors.New("--epochs must be at least 1")
	case !slices.Contains([]int{16, 32, 64, 128}, training.Width):
		return errors.New("--width must be 16, 32, 64 or 128")
	case !slices.Contains([]int{0, 32, 64, 128, 256}, training.ParserWidth):
		return errors.New("--parser-width must be 32, 64, 128 or 256")
	}
	for _, source := range []struct {
		paths []string
		add   func(text string) error
	}{{treebanks, training.AddTreebank}, {f.silver, training.AddSilver}, {f.wordLists, training.AddWordList}, {f.lemmas, training.AddLemmas}, {f.variants, training.AddVariants}} {
		for _, path := range source.paths {
			if isSameFile(path, f.out) {
				return fmt.Errorf("--out would overwrite the input %s", path)
			}
			data, err := storage.ReadFile(ctx, path)
			if err != nil {
				return err
			}
			if err := source.add(string(data)); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	return nil
}
