package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"termsift/internal/corpus"
	"termsift/internal/storage"
)

// preparePageCounts resolves the page count options, and lists the crawl or reads the key,
// so that a usage error is reported before the corpus is analyzed.
func (j *Job) preparePageCounts(ctx context.Context) (err error) {
	o := &j.PageCounts
	if *o, err = o.Resolve(); err != nil {
		return err
	}
	if err := o.LoadCertificates(ctx); err != nil {
		return err
	}
	j.Web, j.WebTop, j.WebWords, j.WebField, j.WebIndex = strings.Join(o.Sources, " "), o.Top, o.Words, o.Field, o.Index
	switch {
	case len(o.Sources) == 0 && strings.HasPrefix(j.Measure, "web_"):
		return fmt.Errorf("--measure %s needs --web", j.Measure)
	case len(o.Sources) == 0:
	case !j.HasCollocations():
		return errors.New("--web counts collocations, which --only terms leaves out")
	case o.IsCrawl():
		return j.listCrawl(ctx)
	case j.Runner.Local():
		_, err = o.ReadKey(ctx)
		return err
	case o.KeyFile == "" && o.NeedsKey():
		return errors.New("a cluster's workers do not have this environment: give the key's path as --web-key-file")
	case o.KeyFile == "":
	case j.Runner.Validate(o.KeyFile) != nil: // not quoted, as it may be the key itself
		return errors.New("--web-key-file must be on gs://, since these workers see no local disk")
	case storage.IsLocal(o.KeyFile) && !filepath.IsAbs(o.KeyFile):
		return errors.New("--web-key-file must be an absolute path that the workers can read")
	}
	return nil
}

func (j *Job) listCrawl(ctx context.Context) (err error) {
	if j.Crawl, err = corpus.List(ctx, j.PageCounts.Sources, j.Out); err != nil {
		return fmt.Errorf("--web takes files, serpapi, infini-gram, opensearch:URL or elasticsearch:URL: %w", err)
	}
	for i := range j.Crawl.Files {
		j.Crawl.Files[i].Domain = "web" // its own domains do not matter, and may exceed the limit
	}
	if len(j.Crawl.Files) == 0 {
		return errors.New("--web matches no file in a supported format")
	}
	return nil
}
