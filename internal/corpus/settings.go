package corpus

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"termsift/internal/storage"
	"termsift/internal/text"
)

// readSettings reads a small user-edited file, and decodes it to UTF-8.
func readSettings(ctx context.Context, path string) (string, error) {
	data, err := storage.ReadFile(ctx, path)
	if err != nil {
		return "", err
	}
	content, err := text.Decode(string(data))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}

// iterateSettingLines yields the 1-based number and trimmed text of each line that is not blank or a comment.
func iterateSettingLines(content string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i, line := range strings.Split(content, "\n") {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !yield(i+1, line) {
				return
			}
		}
	}
}
