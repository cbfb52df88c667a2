// Command scale generates a benchmark corpus of any size from a small real one.
//
//	go run ./scripts/scale -words 808e6 -pages 1.7e6 -out DIR INPUT...
//
// Repeating pages would not be representative, since the job's cost depends on the number of distinct words and
// n-grams. It generates new text instead (see generator), and prints how those numbers grow in the generated and the
// real text.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
)

type settings struct {
	language, out string
	words, pages  float64
	domains       int
	largest       float64
	files         int
}

func main() {
	var s settings
	flag.StringVar(&s.language, "lang", "zh", "language of the real corpus")
	flag.StringVar(&s.out, "out", "", "output directory for the JSON Lines files")
	flag.Float64Var(&s.words, "words", 808e6, "words to write")
	flag.Float64Var(&s.pages, "pages", 1.7e6, "pages to write")
	flag.IntVar(&s.domains, "domains", 3, "domains to write; each is sampled from one real domain")
	flag.Float64Var(&s.largest, "largest", 0, "the first domain's share of the pages (default: equal shares)")
	flag.IntVar(&s.files, "files", 30, "files to write")
	flag.Parse()
	if err := s.generateCorpus(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (s settings) generateCorpus(inputs []string) error {
	source, err := readSource(context.Background(), s.language, inputs)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.out, 0o755); err != nil {
		return err
	}
	g := newGenerator(source)
	for file := range s.files {
		if err := s.writeFile(g, file); err != nil {
			return err
		}
	}
	fmt.Print(source.growth.formatTable("real"), g.growth.formatTable("generated"))
	return nil
}

// writeFile writes one file, with a contiguous range of pages for each domain.
func (s settings) writeFile(g *generator, fileIndex int) error {
	file, err := os.Create(filepath.Join(s.out, fmt.Sprintf("part-%04d.jsonl", fileIndex)))
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 1<<20)
	encoder := json.NewEncoder(out)
	first, end := fileIndex*int(s.pages)/s.files, (fileIndex+1)*int(s.pages)/s.files
	for page := first; page < end && err == nil; page++ {
		fraction := float64(page-first) / float64(end-first)
		domain := int(fraction * float64(s.domains))
		if s.largest > 0 {
			domain = max(0, 1+int(math.Floor((fraction-s.largest)/(1-s.largest)*float64(s.domains-1))))
		}
		err = encoder.Encode(map[string]string{
			"domain": fmt.Sprint("d", domain),
			"url":    fmt.Sprintf("https://site%d.example/%d", page%997, page),
			"text":   g.generatePage(domain, int(float64(page+1)*s.words/s.pages)),
		})
	}
	return errors.Join(err, out.Flush(), file.Close())
}
