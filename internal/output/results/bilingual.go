package results

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"termsift/internal/mining"
	"termsift/internal/storage"
)

// A bilingual run has a complete one-language run in a subdirectory for each language, and the tables that link them:
//
//	runs/<id>/manifest.json
//	runs/<id>/en/, runs/<id>/zh/
//	runs/<id>/equivalents/<domain>.tsv
//	runs/<id>/equivalents/collocations/<domain>.tsv

// IsBilingual reports whether the manifest is that of a bilingual run's top directory, which has no term or pair lists.
func (m *Manifest) IsBilingual() bool {
	return len(m.Languages) > 0 && !slices.Contains(m.Languages, m.Settings.Language)
}

// OpenLanguage returns the run of one language. r may be a bilingual run, either of its languages, or a one-language run.
func (r *Run) OpenLanguage(ctx context.Context, language string) (*Run, error) {
	switch {
	case r.Settings.Language == language:
		return r, nil
	case r.Parent != nil:
		return r.Parent.OpenLanguage(ctx, language)
	case !r.IsBilingual() || !slices.Contains(r.Languages, language):
		return nil, fmt.Errorf("the run has no language %q: it used --lang %s", language, r.Settings.Language)
	}
	run, err := openDirectory(ctx, storage.Join(r.Directory, language))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", err, ErrDamaged)
	}
	run.Parent = r
	return run, nil
}

// openParent sets r.Parent, unless r is a one-language run or was copied out of its bilingual run.
func (r *Run) openParent(ctx context.Context) error {
	if len(r.Languages) == 0 || r.IsBilingual() {
		return nil
	}
	directory := filepath.Join(r.Directory, "..")
	if !storage.IsLocal(r.Directory) {
		directory, _ = path.Split(strings.TrimSuffix(r.Directory, "/"))
	}
	parent, err := openDirectory(ctx, directory)
	if err == nil && parent.ID == r.ID && parent.IsBilingual() {
		r.Parent = parent
	} else if errors.Is(err, ErrNoRun) {
		return nil
	}
	return err
}

// CollocationEquivalentsFile is the domain's list of bilingual collocations. It has the columns of EquivalentColumns.
func (d Domain) CollocationEquivalentsFile() string {
	return path.Join("equivalents", "collocations", d.File+".tsv")
}

// ReadEquivalents yields a domain's bilingual list, in order. r may be a bilingual run, or either of its languages.
func (r *Run) ReadEquivalents(ctx context.Context, domain Domain) iter.Seq2[mining.Equivalent, error] {
	run, domain := r.findBilingualDomain(domain.Name)
	if domain.Equivalents == 0 {
		return func(func(mining.Equivalent, error) bool) {}
	}
	return readFile(ctx, run, domain.EquivalentsFile(), EquivalentColumns)
}

// ReadCollocationEquivalents yields a domain's bilingual collocations, in order. English is a pair's wording.
func (r *Run) ReadCollocationEquivalents(ctx context.Context, domain Domain) iter.Seq2[mining.Equivalent, error] {
	run, domain := r.findBilingualDomain(domain.Name)
	if domain.CollocationEquivalents == 0 {
		return func(func(mining.Equivalent, error) bool) {}
	}
	return readFile(ctx, run, domain.CollocationEquivalentsFile(), EquivalentColumns)
}

// findBilingualDomain returns the run that holds the equivalents, and its entry for the domain name, or a zero Domain.
func (r *Run) findBilingualDomain(name string) (*Run, Domain) {
	if r.Parent != nil {
		r = r.Parent
	}
	if i := slices.IndexFunc(r.Domains, func(domain Domain) bool { return domain.Name == name }); i >= 0 && (r.IsBilingual() || len(r.Languages) == 0) {
		return r, r.Domains[i]
	}
	return r, Domain{}
}
