package results

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"termsift/internal/storage"
)

// inputPrefixPattern matches what may precede the path in an input argument: DOMAIN=, and the @ of a list.
var inputPrefixPattern = regexp.MustCompile(`^([^=/\\]+=)?@?`)

func splitInput(argument string) (prefix, inputPath string) {
	prefix = inputPrefixPattern.FindString(argument)
	return prefix, argument[len(prefix):]
}

// HashInputs returns a hash of input arguments, with local paths resolved against the working directory.
// It is independent of their order, of duplicates and of trailing slashes.
func HashInputs(arguments []string) string {
	normalized := make([]string, len(arguments))
	for i, argument := range arguments {
		prefix, inputPath := splitInput(argument)
		if absolutePath, err := filepath.Abs(inputPath); err == nil && storage.IsLocal(inputPath) {
			inputPath = absolutePath
		}
		normalized[i] = prefix + strings.TrimRight(inputPath, "/")
	}
	slices.Sort(normalized)
	return fmt.Sprintf("%016x", xxh3.HashString(strings.Join(slices.Compact(normalized), "\x00")))
}

// HasInputs reports whether arguments are the run's input arguments: they are written the same, or name the same paths.
func (m Manifest) HasInputs(arguments []string) bool {
	hash := HashInputs(arguments)
	return hash == m.InputsHash || hash == HashInputs(m.Inputs)
}

// absolutePathPattern matches the start of a path that is absolute on any operating system, or that leaves the working directory.
var absolutePathPattern = regexp.MustCompile(`^([/\\~]|\.\.[/\\]|[A-Za-z]:[/\\])`)

// RedactLocalPaths returns the manifest for a file that is sent to others: each absolute local path is reduced to its last element.
func (m Manifest) RedactLocalPaths() Manifest {
	m.Inputs, m.InputsHash, m.Checksums = slices.Clone(m.Inputs), "", nil
	for i, argument := range m.Inputs {
		if prefix, inputPath := splitInput(argument); absolutePathPattern.MatchString(inputPath) {
			m.Inputs[i] = prefix + path.Base(strings.ReplaceAll(inputPath, `\`, "/"))
		}
	}
	// Web joins its sources with spaces, which a path may contain too, so the paths cannot be separated.
	if slices.ContainsFunc(strings.Fields(m.Settings.Web), func(source string) bool {
		_, sourcePath := splitInput(source)
		return absolutePathPattern.MatchString(sourcePath)
	}) {
		m.Settings.Web = "local files"
	}
	return m
}
