package analyzer

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"unicode"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer/neuralnet"
	"termsift/internal/nlp/tokenizer"
)

// Dictionary holds user-supplied words that the analyzer never splits. Matching ignores case and character width.
type Dictionary struct {
	text      string
	lineCount int

	mutex        sync.Mutex
	indexedModel *Model
	index        *dictionaryIndex
}

type dictionaryWord struct {
	text string
	tags neuralnet.Classes // empty if the tagger chooses
}

// jiebaTags maps jieba's tags to universal tags.
var jiebaTags = func() map[string]nlp.Tag {
	tags := map[string]nlp.Tag{}
	for tag, names := range map[nlp.Tag]string{
		nlp.NOUN: "n ng nz vn an s f t tg q j l i g h k eng", nlp.PROPN: "nr nrt nrfg ns nt nw PER LOC ORG",
		nlp.VERB: "v vg vd vi vq", nlp.ADJ: "a ag b z zg", nlp.ADV: "d ad df dg", nlp.NUM: "m mq mg",
		nlp.PRON: "r rr rz rg", nlp.ADP: "p", nlp.CCONJ: "c", nlp.PART: "u ud ug uj ul uv uz y",
		nlp.INTJ: "e o", nlp.PUNCT: "w", nlp.X: "x xc",
	} {
		for name := range strings.FieldsSeq(names) {
			tags[name] = tag
		}
	}
	return tags
}()

// ReadDictionary parses one entry per line: a word, which may contain spaces, then optionally a frequency, which is
// ignored, and a universal or jieba tag. Lines that start with "# " are comments.
func ReadDictionary(text string) (*Dictionary, error) {
	d := &Dictionary{text: text, lineCount: strings.Count(text, "\n") + 1}
	for range d.iterateWords {
		return d, nil
	}
	return nil, errors.New("the dictionary holds no words")
}

func (d *Dictionary) iterateWords(yield func(dictionaryWord) bool) {
	var fields []string
	for line := range strings.Lines(d.text) {
		fields = slices.AppendSeq(fields[:0], strings.FieldsSeq(line))
		if len(fields) > 0 && fields[0] != "#" && !yield(parseEntry(fields, strings.Contains(strings.TrimSpace(line), "\t"), line)) {
			return
		}
	}
}

func parseEntry(fields []string, hasTab bool, line string) dictionaryWord {
	var word dictionaryWord
	isNumber := func(field string) bool { return strings.Trim(field, "0123456789") == "" }
	if n := len(fields); n > 1 {
		last := fields[n-1]
		tag, known := jiebaTags[last]
		if len(last) == 1 && last != "n" && !isNumber(fields[n-2]) && !strings.ContainsFunc(line, isHan) {
			known = false // "vitamin d"
		}
		if universal := nlp.ParseTag(last); universal != nlp.X {
			tag, known = universal, true
		}
		// jieba allows any lower-case tag name, so only the preceding field distinguishes a tag from a word.
		isCustomTag := strings.Trim(last, "abcdefghijklmnopqrstuvwxyz") == "" &&
			(n > 2 && isNumber(fields[n-2]) || classifyShape(fields[n-2]) == uncased)
		if known {
			word.tags = newTagSet(tag)
		}
		if known || isCustomTag {
			fields = fields[:n-1]
		}
	}
	if n := len(fields); n > 1 && isNumber(fields[n-1]) {
		fields = fields[:n-1]
	}
	if hasTab { // a tab ends the word, so that it can end in a number
		first, _, _ := strings.Cut(strings.TrimSpace(line), "\t")
		fields = strings.Fields(first)
	}
	word.text = strings.Join(fields, " ")
	return word
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// matchDictionary returns the end index and the tags of the longest dictionary word that begins at token start. If
// there is none, end equals start.
func (a *Analyzer) matchDictionary(text string, start int) (end int, tags neuralnet.Classes) {
	end = start
	var k key
	for i := start; i == start || !a.tokens[i-1].EndsSentence; i++ {
		if i > start && a.tokens[i-1].SpaceAfter {
			k = k.extend(' ')
		}
		t := a.tokens[i]
		for offset, r := range text[t.Start:t.End] {
			if offset += t.Start; a.model.fold(r) == '\'' && offset > t.Start && a.entries.hasWord(k) && a.model.Spelling.Clitics[foldString(text[offset:t.End])] {
				a.tokens[i].End, a.tokens[i].SpaceAfter, a.tokens[i].EndsSentence = offset, false, false // "New York's"
				a.tokens = slices.Insert(a.tokens, i+1, tokenizer.Token{Start: offset, End: t.End, First: r, Kind: tokenizer.Word, SpaceAfter: t.SpaceAfter, EndsSentence: t.EndsSentence})
				break
			}
			k = k.extend(a.model.fold(r))
		}
		if !a.entries.mayHavePrefix(k) {
			break
		}
		if wordTags, isWord := a.entries.findWord(k); isWord {
			end, tags = i+1, wordTags
		}
	}
	return end, tags
}

// startsDictionaryWord reports whether a dictionary word begins at token start.
func (a *Analyzer) startsDictionaryWord(text string, start int) bool {
	if a.entries == nil {
		return false
	}
	end, _ := a.matchDictionary(text, start)
	return end > start
}
