package format

import "cmp"

// The names of the fields or columns that hold the two sides of a translation unit, in order of preference.
var (
	englishFieldNames = []string{"en", "en-us", "en_us", "en-gb", "en_gb", "english", "translation.en", "英文", "英语"}
	chineseFieldNames = []string{"zh", "zh-cn", "zh_cn", "zh-hans", "zh_hans", "chinese", "translation.zh", "中文", "zh-tw", "zh_tw", "zh-hant"}
)

// hasText reports whether a table has a text column, or a column for each language.
func (c columnIndexes) hasText() bool {
	return c[textRole] >= 0 || c[englishRole] >= 0 && c[chineseRole] >= 0
}

// addTranslations makes record a translation unit if it has no text field, but has a field of either language.
func (v fieldValues) addTranslations(record *Record) {
	if record.Text != "" || v[englishRole]+v[chineseRole] == "" {
		return
	}
	record.Text, record.Title, record.Translations = cmp.Or(v[englishRole], v[chineseRole]), "", map[string]string{}
	for language, text := range map[string]string{"en": v[englishRole], "zh": v[chineseRole]} {
		if text != "" {
			record.Translations[language] = text
		}
	}
}
