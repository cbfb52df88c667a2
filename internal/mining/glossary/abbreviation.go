package glossary

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const latinAbbreviation = `[A-Za-z][A-Za-z-]{1,9}`

var (
	followingPattern = regexp.MustCompile(`^ ?[(（] ?(?:or |abbreviated (?:as )?|(?:以下|英文)?(?:简称|簡稱|缩写|縮寫)[为為]?[:： ]?)?[“"]?(` + latinAbbreviation + `)[”"]? ?[)）]`)
	shortNamePattern = regexp.MustCompile(`^ ?[(（](?:以下)?(?:简称|簡稱)[为為]?[:：]?[“"]?(\p{Han}{2,6})[”"]?[)）]`)
	precedingPattern = regexp.MustCompile(`(?:^|[^A-Za-z0-9/+-])(` + latinAbbreviation + `) ?[(（] ?$`)
	closingPattern   = regexp.MustCompile(`^ ?[)）]`)
)

// Latin letters cannot be checked against a Chinese term, and beside a short one they are often a brand or a remark.
// Without a cue, only an acronym beside a long term counts.
var (
	cuePattern             = regexp.MustCompile(`^ ?[(（] ?(?:以下|英文)?(?:简称|簡稱|缩写|縮寫)`)
	acronymPattern         = regexp.MustCompile(`^[A-Z]{3,4}$`)
	longChineseTermPattern = regexp.MustCompile(`^\p{Han}{5,}$`)
)

var wordsWithoutInitial = strings.Fields("of and for the in on to")

// FindAbbreviation returns the abbreviation that the text before and after a term gives for it, or "".
// It recognizes "server-side rendering (SSR)", "SSR (server-side rendering)" and 服务端渲染（简称 SSR）.
// mayExtendLeft reports whether the preceding word could belong to a longer term, which the abbreviation would then stand for.
func FindAbbreviation(before, term, after string, mayExtendLeft bool) string {
	// Most parentheses hold no abbreviation, and the patterns are slow.
	isCapital := func(r rune) bool { return 'A' <= r && r <= 'Z' }
	if inside, _, _ := strings.Cut(after, "）"); !strings.ContainsFunc(before, isCapital) && !strings.ContainsFunc(inside, isCapital) && !strings.ContainsAny(inside, "简簡") {
		return ""
	}
	isChinese := strings.ContainsFunc(term, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	var candidate string
	if match := precedingPattern.FindStringSubmatch(before); match != nil && closingPattern.MatchString(after) {
		candidate = match[1]
	} else if isChinese && mayExtendLeft {
		return ""
	} else if match := followingPattern.FindStringSubmatch(after); match != nil {
		candidate = match[1]
	} else if match := shortNamePattern.FindStringSubmatch(after); match != nil && len(match[1]) < len(term) && isSubsequence(match[1], term) {
		return match[1]
	}
	if singular := strings.TrimSuffix(candidate, "s"); countCapitals(singular) == len(singular) {
		candidate = singular
	}
	switch {
	case countCapitals(candidate) < 2:
		return ""
	case isChinese && !cuePattern.MatchString(after) && (!acronymPattern.MatchString(candidate) || !longChineseTermPattern.MatchString(term)):
		return ""
	case !isChinese && !matchesInitials(strings.ToLower(strings.ReplaceAll(candidate, "-", "")), strings.ToLower(term)):
		return ""
	}
	return candidate
}

// matchesInitials reports whether letters has the initial of each content word of term, and only letters of term, in order.
func matchesInitials(letters, term string) bool {
	var initials []byte
	for word := range strings.FieldsSeq(term) {
		if !slices.Contains(wordsWithoutInitial, word) {
			initials = append(initials, word[0])
		}
	}
	return len(term) > len(letters)+2 && letters[0] == term[0] && isSubsequence(string(initials), letters) && isSubsequence(letters, term)
}

func isSubsequence(part, whole string) bool {
	for _, r := range part {
		var found bool
		if _, whole, found = strings.Cut(whole, string(r)); !found {
			return false
		}
	}
	return true
}
