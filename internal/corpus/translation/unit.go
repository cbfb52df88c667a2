// Package translation parses the translation units of TMX, XLIFF and PO files.
package translation

import (
	"slices"
	"strings"
	"unicode"
)

// Unit is one segment in each of its languages, without inline codes.
type Unit struct {
	Texts          map[string]string // by primary language subtag in lower case, such as "en" or "zh"; no value is empty
	SourceLanguage string
	isTraditional  bool // Texts["zh"] is in traditional characters
}

// addText sets the text for languageTag. The first variant of a language is kept, except that simplified Chinese
// replaces traditional Chinese.
func (u *Unit) addText(languageTag, text string) {
	if text = strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD")); text == "" {
		return
	}
	language, isTraditional := parseLanguageTag(languageTag)
	if language == "" {
		language = inferLanguage(text)
	}
	if u.Texts == nil {
		u.Texts, u.SourceLanguage = map[string]string{}, language
	}
	if _, exists := u.Texts[language]; !exists || language == "zh" && u.isTraditional && !isTraditional {
		u.Texts[language] = text
		if language == "zh" {
			u.isTraditional = isTraditional
		}
	}
}

// parseLanguageTag accepts BCP 47 tags and POSIX locale names.
func parseLanguageTag(tag string) (language string, isTraditional bool) {
	subtags := strings.FieldsFunc(strings.ToLower(tag), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(subtags) == 0 {
		return "", false
	}
	switch language = subtags[0]; language {
	case "eng", "english":
		language = "en"
	case "zho", "chi", "cmn", "chinese":
		language = "zh"
	}
	return language, len(subtags) > 1 && slices.Contains([]string{"hant", "tw", "hk", "mo"}, subtags[1])
}

// inferLanguage returns the language of a text that has no language tag.
func inferLanguage(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return "zh"
	}
	return "en"
}
