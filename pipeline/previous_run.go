package pipeline

import (
	"context"
	"errors"
	"slices"

	"termsift/internal/engine/workspace"
	"termsift/internal/output/results"
	"termsift/transforms"
)

// inheritFromPreviousRun compares job with the latest run in job.Out. If their input arguments are the same,
// an automatic language becomes that run's; otherwise it sets job.HasNewInputs.
func inheritFromPreviousRun(ctx context.Context, job *transforms.Job) error {
	job.InputsHash = results.HashInputs(job.Inputs)
	if _, err := workspace.Open(ctx, job.Out); err != nil {
		return err
	}
	previous, err := results.Open(ctx, job.Out)
	if errors.Is(err, results.ErrNoRun) {
		return nil
	} else if err != nil {
		return err
	}
	job.HasNewInputs = !previous.HasInputs(job.Inputs)
	language := previous.Settings.Language
	if !job.HasNewInputs && job.Language == transforms.AutoLanguage && slices.Contains(transforms.Choices["lang"], language) {
		job.Language = language
	}
	return nil
}
