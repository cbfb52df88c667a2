package pipeline

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/workspace"
	"termsift/internal/nlp/analyzer"
	"termsift/transforms"
)

// buildBilingualGraph adds each language's transforms in turn, and then those that link their lists.
// job.Languages must be set, and ref must locate job.
func buildBilingualGraph(s beam.Scope, job transforms.Job, ref transforms.JobRef) transforms.Collection[transforms.PublishedRun] {
	var completed transforms.Collection[transforms.CompletedLanguage]
	for i, languageRef := range job.Languages {
		scope := s.Scope(transforms.BilingualCodes[i])
		var shards transforms.Collection[transforms.Shard]
		if i == 0 {
			shards = transforms.ListShards(scope, languageRef)
		} else {
			shards = transforms.ListShardsAfter(scope, languageRef, completed)
		}
		completed = transforms.CollectLists(scope, buildLists(scope, job, shards, languageRef))
	}
	documents, glosses := transforms.PairDocuments(s, transforms.PlanAlignment(s, ref, completed))
	renderings := transforms.Flatten(s, glosses, transforms.AlignDocuments(s, documents))
	return transforms.PublishBilingual(s, transforms.WriteEquivalents(s, renderings), completed)
}

// saveBilingualJob stores a job for each language, sets job.Languages, and stores job.
func (j *Job) saveBilingualJob(ctx context.Context, job *transforms.Job, w workspace.Workspace) (transforms.JobRef, error) {
	j.Listing.AssignLanguages()
	var customLanguage string
	if job.CustomModel != nil {
		model, err := analyzer.ReadModel(job.CustomModel)
		if err != nil {
			return transforms.JobRef{}, err
		}
		customLanguage = model.Language()
	}
	for _, language := range transforms.BilingualCodes {
		languageJob, languageWorkspace := *job, w
		languageJob.Language, languageJob.Languages, languageJob.Input.Bilingual, languageWorkspace.Language = language, nil, true, language
		if language != customLanguage {
			languageJob.CustomModel = nil
		}
		if job.PageCounts.IsService() { // the budget limits the whole run's queries
			languageJob.PageCounts.Budget /= len(transforms.BilingualCodes)
			languageJob.WebTop = max(1, job.WebTop/len(transforms.BilingualCodes))
		}
		if err := j.resolveModel(ctx, &languageJob); err != nil {
			return transforms.JobRef{}, err
		}
		ref, err := j.saveJob(ctx, languageJob, languageWorkspace)
		if err != nil {
			return ref, err
		}
		job.Languages = append(job.Languages, ref)
	}
	job.Workspace, job.CustomModel, job.Dictionary = w, nil, nil
	return job.Save(ctx, nil, nil)
}

// readLanguageResults sets result.Languages for a bilingual run that was published.
func readLanguageResults(ctx context.Context, w workspace.Workspace, result *Result) error {
	for _, language := range result.Run.Languages {
		w.Language = language
		outcome, err := transforms.ReadOutcome(ctx, w)
		if err != nil {
			return err
		}
		run, err := result.Run.OpenLanguage(ctx, language)
		if err != nil {
			return err
		}
		result.Languages = append(result.Languages, Result{Outcome: outcome, Run: run})
	}
	return nil
}
