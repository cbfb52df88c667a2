package nlp

import "testing"

func TestFold(t *testing.T) {
	for text, expected := range map[string]string{
		"Wind": "wind", "ＡＢＳ系统": "abs系统", "Straße": "strasse", "ﬁle": "file", "扭矩": "扭矩", "K线": "k线", "ΟΔΟΣ": "οδοσ",
	} {
		if actual := Fold(text); actual != expected {
			t.Errorf("Fold(%q) = %q, expected %q", text, actual, expected)
		}
	}
}

func TestKeyIsTheLemmaOfNounsOnly(t *testing.T) {
	for word, expected := range map[WordType]string{{"Lenses", "lens", NOUN}: "lens", {"Rising", "rise", VERB}: "rising"} {
		if actual := word.Key(); actual != expected {
			t.Errorf("key of %v = %q, expected %q", word, actual, expected)
		}
	}
}

func TestNames(t *testing.T) {
	for name, expected := range map[string]DepRel{"obj": Obj, "advmod:emph": Advmod, "compound:prt": CompoundPrt, "_": Dep} {
		if actual := ParseDepRel(name); actual != expected {
			t.Errorf("ParseDepRel(%q) = %v, expected %v", name, actual, expected)
		}
	}
	if actual := ParseDepRel("compound:nn").String(); actual != "compound" {
		t.Errorf("compound:nn reads as %s", actual)
	}
	if ParseTag("VERB") != VERB || ParseTag("_") != X || len(tagNames) != TagCount {
		t.Error("tag constants and tagNames are inconsistent")
	}
}

func TestVocabularyInternsEachTypeOnce(t *testing.T) {
	var v Vocabulary
	noun, verb := WordType{"lead", "lead", NOUN}, WordType{"lead", "lead", VERB}
	if actual := [3]uint32{v.Intern(noun), v.Intern(verb), v.Intern(noun)}; actual != [3]uint32{0, 1, 0} {
		t.Errorf("indexes = %v", actual)
	}
}
