package batch

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

// buildTree returns the batch of one sentence, whose words are written form/lemma/TAG/head/label. An empty lemma is the form.
func buildTree(t *testing.T, tree string) *Batch {
	var (
		vocabulary nlp.Vocabulary
		sentence   []nlp.Word
		builder    Builder
	)
	for word := range strings.FieldsSeq(tree) {
		fields := strings.Split(strings.Replace(word, "//", "/"+word[:strings.IndexByte(word, '/')]+"/", 1), "/")
		w := nlp.Word{Type: vocabulary.Intern(nlp.WordType{Form: fields[0], Lemma: fields[1], Tag: nlp.ParseTag(fields[2])}), DepRel: nlp.ParseDepRel(fields[4]), SpaceAfter: true}
		if _, err := fmt.Sscan(fields[3], &w.Head); err != nil {
			t.Fatal(err)
		}
		sentence = append(sentence, w)
	}
	builder.Reset(Options{Triples: true})
	builder.StartPage(Page{}, &vocabulary)
	builder.AddSentence(sentence)
	return &builder.Batch
}

func TestEachRelationIsExtractedAndSurvivesEncoding(t *testing.T) {
	for tree, expected := range map[string]string{
		"courts/court/NOUN/2/nsubj ruled/rule/VERB/0/root":                                       "nsubj(rule, court)",
		"taxes/tax/NOUN/3/nsubj:pass were/be/AUX/3/aux:pass raised/raise/VERB/0/root":            "",
		"taxes/tax/NOUN/3/nsubj are/be/AUX/3/aux going/go/VERB/0/root up//ADP/3/compound:prt":    "nsubj(go up, tax)",
		"问题//NOUN/3/nsubj 很//ADV/3/advmod 严重//ADJ/0/root":                                        "pred(严重, 问题) degree(严重, 很)",
		"income//NOUN/2/compound tax//NOUN/0/root":                                               "compound(tax, income)",
		"汽车//NOUN/2/nmod 市场//NOUN/0/root":                                                        "compound(市场, 汽车)",
		"汽车//NOUN/3/nmod 的//PART/1/case 市场//NOUN/0/root":                                         "",
		"risk//NOUN/0/root of//ADP/3/case cancers/cancer/NOUN/1/nmod":                            "complement(risk, of) case(cancer, of) prep(risk, of cancer)",
		"spun/spin/VERB/0/root out//ADP/4/case of//ADP/4/case control//NOUN/1/obl":               "complement(spin, out of) case(control, out of) prep(spin, out of control)",
		"closed/close/VERB/0/root because//ADP/4/case of//ADP/2/fixed snow//NOUN/1/obl":          "complement(close, because of) prep(close, because of snow)",
		"在//ADP/2/case 市场//NOUN/4/obl 上//ADP/2/case 销售//VERB/0/root":                             "case(市场, 在) prep(销售, 在 市场) case(市场, 上)",
		"at//ADP/3/case the//DET/3/det door//NOUN/0/root":                                        "",
		"decision//NOUN/0/root to//PART/3/mark leave//VERB/1/acl":                                "complement(decision, to)",
		"accused/accuse/VERB/0/root of//SCONJ/3/mark lying/lie/VERB/1/advcl":                     "complement(accuse, of)",
		"left/leave/VERB/0/root because//SCONJ/4/mark it//PRON/4/nsubj rained/rain/VERB/1/advcl": "",
		"came/come/VERB/0/root up//ADP/1/compound:prt with//ADP/4/case it//PRON/1/obl":           "complement(come up, with)",
		"sold/sell/VERB/0/root it//PRON/1/obj to//ADP/4/case them/they/PRON/1/obl":               "",
		"To//PART/2/mark err//VERB/0/root":                                                       "",
		"认为//VERB/0/root 如果//SCONJ/3/mark 下雨//VERB/1/ccomp":                                      "",
		"Time//NOUN/0/root and//CCONJ/3/cc money//NOUN/1/conj":                                   "conj(money, time)",
		"stand//VERB/0/root up//ADP/1/compound:prt and//CCONJ/4/cc fight//VERB/1/conj":           "conj(fight, stand up)",
		"safe//ADJ/0/root and//CCONJ/3/cc working/work/VERB/1/conj":                              "",
		"一//NUM/3/nummod 辆//NOUN/1/clf 汽车//NOUN/0/root":                                          "clf(汽车, 辆)",
		"两//NUM/2/nummod 部//NOUN/3/clf 电影//NOUN/0/root":                                          "clf(电影, 部)",
		"十万//NUM/4/nmod 辆//NOUN/1/clf 的//PART/1/case 目标//NOUN/0/root":                            "",
		"三//NUM/0/root 个//NOUN/1/clf":                                                            "",
	} {
		original := buildTree(t, tree)
		var decoded Batch
		if decoded.Decode(original.AppendEncoding(nil)); !slices.Equal(decoded.Triples, original.Triples) {
			t.Errorf("%s: decoded %v, expected %v", tree, decoded.Triples, original.Triples)
		}
		var actual []string
		for _, triple := range decoded.Triples {
			head, dependent := decoded.PairLemmas(triple)
			actual = append(actual, fmt.Sprintf("%s(%s, %s)", relations.Names[triple.Relation], head, dependent))
		}
		if strings.Join(actual, " ") != expected {
			t.Errorf("%s: actual %q, expected %q", tree, actual, expected)
		}
	}
}
