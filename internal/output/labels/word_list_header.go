package labels

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The header names of a word list's columns, in lowercase.
var (
	termColumnNames = strings.Split("term,terms,key,word,words,keyword,keywords,phrase,headword,entry,lemma,expression,source term,"+
		"术语,術語,词,詞,词语,詞語,词条,詞條,词汇,詞彙,单词,關鍵詞,关键词", ",")
	languageColumnNames = strings.Split("en,zh,en-us,en-gb,zh-cn,zh-tw,english,chinese,english term,chinese term,中文,英文,英语,中文术语,英文术语", ",")
	tagColumnNames      = strings.Split("tag,pos,upos,part of speech,词性,詞性", ",")
	// attributeColumnNames are not read, but distinguish a header from an entry such as "word".
	attributeColumnNames = slices.Concat(tagColumnNames, strings.Split("id,no,no.,nr,#,number,index,rank,list,domain,subject,category,type,status,"+
		"frequency,freq,count,score,weight,definition,description,meaning,translation,equivalent,abbreviation,source,target,target term,"+
		"context,example,note,notes,comment,comments,remarks,序号,序號,编号,編號,领域,領域,类别,類別,分类,词频,詞頻,频率,权重,定义,定義,释义,釋義,"+
		"解释,说明,說明,翻译,翻譯,译文,缩写,来源,例句,备注,備註", ","))
)

// findHeader returns the line that names the term columns, or the index -1. Column names are also ordinary words, so
// a header needs a second column name to be certain; otherwise the line may be an entry of a plain list.
func findHeader(lines []string) (header tableLayout, headerIndex int, isCertain bool) {
	headerIndex = -1
	for index, line := range lines[:min(len(lines), maxTitleLines+1)] {
		for _, delimiter := range wordListDelimiters {
			cells := splitCells(line, delimiter)
			layout := parseHeader(cells, delimiter)
			if layout.termColumns == nil || delimiter != "\t" && strings.Contains(strings.TrimSpace(line), "\t") || !hasBody(lines, index, delimiter) {
				continue
			}
			attributeCount := countMatches(cells, func(cell string) bool { return slices.Contains(attributeColumnNames, cell) })
			isBelowEntry := slices.ContainsFunc(lines[:index], func(above string) bool {
				return countFilledCells(above, delimiter) >= countFilledCells(line, delimiter) || delimiter != "\t" && countFilledCells(above, "\t") > 1
			})
			switch {
			case isBelowEntry && (attributeCount == 0 || attributeCount+len(layout.termColumns) < 3):
				continue
			case attributeCount > 0, hasTwoNamesInOneScript(cells):
				return layout, index, true
			case headerIndex < 0:
				header, headerIndex = layout, index
			}
		}
	}
	return header, headerIndex, false
}

// parseHeader returns a layout without termColumns if cells cannot be a header.
func parseHeader(cells []string, delimiter string) tableLayout {
	layout := tableLayout{delimiter: delimiter, tagColumn: slices.IndexFunc(cells, func(cell string) bool { return slices.Contains(tagColumnNames, cell) })}
	if len(cells) < 2 || slices.ContainsFunc(cells, identifierPattern.MatchString) {
		return layout
	}
	for _, names := range [][]string{termColumnNames, languageColumnNames} {
		for index, cell := range cells {
			if slices.Contains(names, cell) {
				layout.termColumns = append(layout.termColumns, index)
			}
		}
		if layout.termColumns != nil {
			break
		}
	}
	return layout
}

// hasBody reports whether the lines below lines[index] have delimiter: most of them if there are lines above to discard.
func hasBody(lines []string, index int, delimiter string) bool {
	body := lines[index+1:]
	rowCount := countMatches(body, func(line string) bool { return strings.Contains(line, delimiter) })
	return rowCount > 0 && (index == 0 || 2*rowCount > len(body))
}

// hasTwoNamesInOneScript is true for "English, Chinese", and false for an entry and its translation, such as "word, 词".
func hasTwoNamesInOneScript(cells []string) bool {
	nameByScript := map[bool]string{}
	for _, cell := range cells {
		if slices.Contains(termColumnNames, cell) || slices.Contains(languageColumnNames, cell) {
			isLatin := cell[0] < utf8.RuneSelf
			// A list of forms and keys has entries such as "words, word".
			if other := nameByScript[isLatin]; other != "" && strings.TrimSuffix(other, "s") != strings.TrimSuffix(cell, "s") {
				return true
			}
			nameByScript[isLatin] = cell
		}
	}
	return false
}

func countFilledCells(line, delimiter string) int {
	return countMatches(splitCells(line, delimiter), func(cell string) bool { return cell != "" })
}

func countMatches(values []string, matches func(string) bool) (count int) {
	for _, value := range values {
		if matches(value) {
			count++
		}
	}
	return count
}
