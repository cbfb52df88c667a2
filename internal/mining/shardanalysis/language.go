package shardanalysis

import (
	"context"
	"slices"

	"termsift/internal/corpus"
	"termsift/internal/engine/cache"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/version"
)

// DetectLanguage wraps listing.DetectLanguage. For inputs on GCS it caches the result in the workspace in
// outputDirectory, so that a refresh with unchanged inputs downloads none of them.
func DetectLanguage(ctx context.Context, outputDirectory string, listing *corpus.Listing, input corpus.Options) (string, error) {
	sample := listing.SampleFiles()
	if !slices.ContainsFunc(sample.Parts, func(part corpus.Part) bool { return part.ContentID != "" }) {
		return listing.DetectLanguage(ctx, input)
	}
	w, err := workspace.Open(ctx, outputDirectory)
	if err != nil {
		return "", err
	}
	fingerprint, err := sample.Fingerprint(ctx)
	if err != nil {
		return "", err
	}
	var cached struct{ Language string }
	path := w.CachePath(cache.ComputeKey("language", version.String(), input, fingerprint))
	if ok, err := cache.Load(ctx, path, &cached); ok || err != nil {
		return cached.Language, err
	}
	if cached.Language, err = listing.DetectLanguage(ctx, input); err != nil {
		return "", err
	}
	return cached.Language, shuffle.Save(ctx, path, cached)
}
