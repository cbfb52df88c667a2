package transforms

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"termsift/internal/storage"
)

// memoryPerDictionaryByte covers a dictionary's copies and its index, and leaves room for the analysis.
const memoryPerDictionaryByte = 8

// saveDictionary moves j.Dictionary to a file among the workspace's temporary files. It fails if the dictionary does not fit j.Memory.
func (j *Job) saveDictionary(ctx context.Context) error {
	required := memoryPerDictionaryByte * int64(len(j.Dictionary))
	if available := j.chooseResources().Memory; required > available {
		return fmt.Errorf("a --dictionary of %s needs --memory %dMB or more", humanize.Bytes(uint64(len(j.Dictionary))), (required+binaryMemory)/1e6+1)
	}
	j.DictionaryPath = j.Workspace.NewTempPath("dictionary")
	err := storage.WriteFile(ctx, j.DictionaryPath, j.Dictionary)
	j.Dictionary = nil
	return err
}

// loadDictionary restores j.Dictionary in a job that was saved.
func (j *Job) loadDictionary(ctx context.Context) (err error) {
	if j.DictionaryPath != "" {
		j.Dictionary, err = storage.ReadFile(ctx, j.DictionaryPath)
	}
	return err
}
