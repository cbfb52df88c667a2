package results

// Skipped is a row of SkippedFile: a file, record or page that the run did not count.
type Skipped struct {
	File     string
	Position string // such as "line 12"; empty if the entire file was skipped
	Reason   string
}

// SkippedColumns are the columns of SkippedFile.
var SkippedColumns = []Column[Skipped]{
	newColumn("file", func(s *Skipped) any { return &s.File }),
	newColumn("position", func(s *Skipped) any { return &s.Position }),
	newColumn("reason", func(s *Skipped) any { return &s.Reason }),
}
