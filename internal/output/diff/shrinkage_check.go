package diff

import (
	"cmp"
	"fmt"
	"slices"

	"termsift/internal/output/results"
)

// CheckShrink returns an error if a domain, or the whole corpus, has lost more than maxLostFraction of its pages.
func CheckShrink(previous, current results.Manifest, maxLostFraction float64) error {
	for _, before := range append(slices.Clone(previous.Domains), previous.Corpus) {
		pageCount := getSnapshot(&results.Run{Manifest: current}, before.Name).Pages
		if lostFraction := float64(before.Pages-pageCount) / float64(before.Pages); lostFraction > maxLostFraction {
			return fmt.Errorf("not published: %s went from %d pages to %d, a loss of %.3g%%, and --max-shrink allows %.3g%%. "+
				"If the inputs are complete, run once with --max-shrink 1",
				cmp.Or(before.Name, "the whole corpus"), before.Pages, pageCount, 100*lostFraction, 100*maxLostFraction)
		}
	}
	return nil
}
