// Command composites is a Beam pipeline of its own that uses termsift's composite transforms.
// It treats each file's directory as its domain, and prints the first terms of each domain.
//
//	go run ./examples/composites --input 'examples/en/*/*.txt' --out out
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"path"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/fileio"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/local"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/prism"

	"termsift/pipeline"
)

func init() {
	beam.RegisterFunction(readDocumentFn)
	beam.RegisterFunction(printTermFn)
}

func readDocumentFn(ctx context.Context, file fileio.ReadableFile) (pipeline.Document, error) {
	text, err := file.ReadString(ctx)
	return pipeline.Document{Domain: path.Base(path.Dir(file.Metadata.Path)), Source: path.Base(file.Metadata.Path), Text: text}, err
}

func printTermFn(term pipeline.Term) {
	if term.Rank <= 3 {
		fmt.Println(term.Domain, term.Rank, term.Term)
	}
}

func newConfig(outputDirectory string) pipeline.Config {
	config := pipeline.DefaultConfig()
	config.Language, config.Out = "en", outputDirectory
	return config
}

func main() {
	input := flag.String("input", "examples/en/*/*.txt", "glob of English text files")
	out := flag.String("out", "out", "directory for the shuffle files and the published run")
	flag.Parse()
	beam.Init()
	slog.SetLogLoggerLevel(slog.LevelWarn)

	ctx := context.Background()
	p, s := beam.NewPipelineWithRoot()
	documents := beam.ParDo(s, readDocumentFn, fileio.ReadMatches(s, fileio.MatchFiles(s, *input)))
	terms, err := pipeline.ExtractTerms(ctx, s, newConfig(*out), documents)
	if err != nil {
		log.Fatal(err)
	}
	beam.ParDo0(s, printTermFn, terms)
	if _, err := prism.Execute(ctx, p); err != nil {
		log.Fatal(err)
	}
}
