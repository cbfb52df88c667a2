package results

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	safeNames := []string{"auto", "汽车", "Wind Energy", "www.example.org", "a_b"}
	unsafeNames := []string{"Auto", "AUTO", "../x", "a/b", `a\b`, "..", "-rf", "con", "a\x00b", strings.Repeat("长", 200), strings.Repeat("长", 201)}
	names := AssignFileNames(append(safeNames, unsafeNames...))
	seen := map[string]bool{}
	for i, name := range names {
		if i < len(safeNames) && name != safeNames[i] {
			t.Errorf("%q became %q", safeNames[i], name)
		}
		if !filepath.IsLocal(name) || strings.ContainsAny(name, "/\\\x00") || strings.ContainsAny(name[:1], ".-") || len(name) > 200 || name == "con" {
			t.Errorf("%q is not safe", name)
		}
		if seen[strings.ToLower(name)] {
			t.Errorf("%q is a duplicate", name)
		}
		seen[strings.ToLower(name)] = true
	}
}
