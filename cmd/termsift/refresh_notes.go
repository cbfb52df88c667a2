package main

import (
	"strings"

	"termsift/internal/text/terminal"
	"termsift/transforms"
)

// addRefreshNotes adds to a run's summary why it is not compared, in whole or in part, with the previous run.
func addRefreshNotes(addNote func(format string, args ...any), outcome transforms.Outcome) {
	if outcome.IsNewCorpus {
		addNote("This is a new corpus: its inputs or its language differ from the previous run's, so no changes are listed.")
	}
	if names := outcome.DamagedFiles; len(names) > 0 {
		addNote("Modified or deleted in the previous run: %s. This run is complete, but lists no changes for those tables.",
			terminal.Truncate(strings.Join(names, ", "), 400))
	}
}
