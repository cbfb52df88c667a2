package alignment

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"termsift/internal/corpus"
	"termsift/internal/mining"
	"termsift/internal/mining/shardanalysis"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// memoryRows is a RowWriter, and then a RowReader.
type memoryRows struct {
	rows      [][2][]byte
	readCount int
}

func (m *memoryRows) Add(key, value []byte) {
	m.rows = append(m.rows, [2][]byte{bytes.Clone(key), bytes.Clone(value)})
}

func (m *memoryRows) Next() bool {
	if m.readCount++; m.readCount == 1 {
		slices.SortFunc(m.rows, func(a, b [2][]byte) int { return bytes.Compare(a[0], b[0]) })
	}
	return m.readCount <= len(m.rows)
}
func (m *memoryRows) Key() []byte   { return m.rows[m.readCount-1][0] }
func (m *memoryRows) Value() []byte { return m.rows[m.readCount-1][1] }

// buildPage returns a batch with one page of sentences, whose words are separated by spaces and tagged as nouns.
func buildPage(sentences []string) *batch.Batch {
	var builder batch.Builder
	var vocabulary nlp.Vocabulary
	builder.Reset(batch.Options{})
	builder.StartPage(batch.Page{Domain: "test", Source: "C# guide.pdf#page=1"}, &vocabulary)
	for _, text := range sentences {
		var words []nlp.Word
		for form := range strings.FieldsSeq(text) {
			words = append(words, nlp.Word{Type: vocabulary.Intern(nlp.WordType{Form: form, Lemma: form, Tag: nlp.NOUN}), SpaceAfter: !hasHan(form)})
		}
		builder.AddSentence(words)
	}
	return &builder.Batch
}

// alignFiles runs all steps on one pair of files.
func alignFiles(t *testing.T, texts [2][]string, terms ...string) (lists Lists) {
	t.Helper()
	index := new(Index)
	for i, term := range terms {
		index.AddTerm(mining.Term{Rank: int64(i + 1), Term: term, Key: term})
	}
	loadIndex := func(string) (*Index, error) { return index, nil }
	var documents [2]memoryRows
	var renderings memoryRows
	for language, sentences := range texts {
		page := buildPage(sentences)
		AddGlosses(&renderings, page)
		AddDocuments(&documents[language], page, []shardanalysis.PageLink{{Link: corpus.Link{Key: 1, IsFile: true}}}, func(string) int64 { return 0 })
	}
	if err := AlignDocuments(t.Context(), &renderings, &documents[english], &documents[chinese], loadIndex); err != nil {
		t.Fatal(err)
	}
	if err := SelectEquivalents(&renderings, loadIndex, func(written Lists) error { lists = written; return nil }); err != nil {
		t.Fatal(err)
	}
	return lists
}

// generateTranslation returns random sentences and their word-for-word translations. No dictionary has "zorp".
func generateTranslation(seed uint64, sentenceCount int) (texts [2][]string) {
	words := strings.Fields("zorp=斑鸠 water=水 mountain=山 river=河流 bank=银行 teacher=老师 engine=发动机 bridge=桥梁 garden=花园 winter=冬天 " +
		"music=音乐 doctor=医生 window=窗户 forest=森林 price=价格 letter=字母 island=岛屿 coffee=咖啡 museum=博物馆 airport=机场 tiger=老虎 " +
		"kitchen=厨房 history=历史 language=语言 weather=天气 market=市场 village=村庄 camera=相机 desert=沙漠 salt=盐 mirror=镜子 Pod=Pod")
	random := rand.New(rand.NewPCG(seed, 0))
	for range sentenceCount {
		number := fmt.Sprint(random.IntN(50 * sentenceCount))
		sides := [2]string{number, number}
		for _, i := range random.Perm(len(words))[:3+random.IntN(4)] {
			source, target, _ := strings.Cut(words[i], "=")
			sides[english], sides[chinese] = sides[english]+" "+source, sides[chinese]+" "+target
		}
		texts[english], texts[chinese] = append(texts[english], sides[english]), append(texts[chinese], sides[chinese])
	}
	return texts
}

func listEquivalents(rows []mining.Equivalent) map[string]string {
	equivalents := map[string]string{}
	for _, row := range rows {
		equivalents[row.English] = row.Chinese
	}
	return equivalents
}

func TestAlignsFilesWithMissingPassages(t *testing.T) {
	for _, sentenceCount := range []int{300, windowSize + 3000} {
		texts := generateTranslation(1, sentenceCount)
		texts[english] = slices.Delete(texts[english], 20, 70)
		texts[chinese] = slices.Delete(texts[chinese], 200, 240)
		lists := alignFiles(t, texts, "zorp", "Pod", "engine", "absent")
		if expected := int64(sentenceCount - 90); lists.SegmentCount > expected || lists.SegmentCount < expected-4 {
			t.Errorf("%d sentences: %d segments, expected %d", sentenceCount, lists.SegmentCount, expected)
		}
		expected := map[string]string{"zorp": "斑鸠", "Pod": "Pod", "engine": "发动机", "absent": ""}
		if actual := listEquivalents(lists.Terms); !reflect.DeepEqual(actual, expected) {
			t.Errorf("%d sentences: equivalents %v, expected %v", sentenceCount, actual, expected)
		}
	}
}

func TestRejectsFilesThatShareOnlyTheirVocabulary(t *testing.T) {
	lists := alignFiles(t, [2][]string{generateTranslation(1, 300)[english], generateTranslation(2, 300)[chinese]}, "engine")
	if len(lists.Terms) > 0 || lists.UnalignedCounts[NotTranslation] != 1 || lists.UnalignedFiles[0].File != "C# guide.pdf" {
		t.Errorf("lists = %+v, expected no equivalents and one unaligned pair", lists)
	}
}

func TestCountsInconsistentTranslations(t *testing.T) {
	texts := generateTranslation(1, 300)
	count := 0
	for i, text := range texts[chinese][:100] {
		count += strings.Count(text, "发动机")
		texts[chinese][i] = strings.ReplaceAll(text, "发动机", "引擎")
	}
	row := alignFiles(t, texts, "engine").Terms[0]
	if expected := []string{fmt.Sprintf("引擎 (%d)", count)}; row.Chinese != "发动机" || !slices.Equal(row.Alternatives, expected) {
		t.Errorf("row = %+v, expected 发动机 and the alternatives %v", row, expected)
	}
}

func TestFindsGlosses(t *testing.T) {
	for text, expected := range map[string]map[string]string{
		"我们 使用 单 文件 组件 （ Single-File Component ， 简称 SFC ）": {"Single-File Component": "单文件组件"},
		"这 叫 “ 水合 ” ( hydration ) 。":                       {"hydration": "水合"},
		"We use a virtual machine ( 虚拟机 ) here":            {"virtual machine": "虚拟机"},
		"运行 这 条 命令 ( apt install ) 。":                      {},
		"中央 处理器 ( CPU ) 。":                                 {},
	} {
		if actual := listEquivalents(alignFiles(t, [2][]string{nil, {text}}).Terms); !reflect.DeepEqual(actual, expected) {
			t.Errorf("%s: equivalents %v, expected %v", text, actual, expected)
		}
	}
}
