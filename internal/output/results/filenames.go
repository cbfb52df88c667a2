package results

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"termsift/internal/nlp"
)

const maxFileNameBytes = 100

// windowsDevicePattern matches the file names that Windows reserves, with any extension.
var windowsDevicePattern = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// AssignFileNames returns a file name for each domain, without an extension. A name that is valid on every
// operating system is unchanged. Any other is sanitized and gets a hash suffix, as does one that differs from
// another only by case.
func AssignFileNames(domains []string) []string {
	foldedNameCounts := map[string]int{}
	for _, domain := range domains {
		foldedNameCounts[nlp.Fold(domain)]++
	}
	names := make([]string, len(domains))
	for i, domain := range domains {
		names[i] = sanitizeFileName(domain)
		folded := nlp.Fold(domain)
		if names[i] != domain || foldedNameCounts[folded] > 1 && domain != folded {
			names[i] += fmt.Sprintf("~%012x", xxh3.HashString(domain)>>16) // sanitizeFileName never emits ~
		}
	}
	return names
}

func sanitizeFileName(domain string) string {
	var name strings.Builder
	if windowsDevicePattern.MatchString(domain) {
		name.WriteByte('_')
	}
	for i, r := range domain {
		isSafe := unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || i > 0 && strings.ContainsRune("-. +&,()", r)
		if !isSafe {
			r = '_'
		}
		if name.WriteRune(r); name.Len() >= maxFileNameBytes {
			break
		}
	}
	return name.String()
}
