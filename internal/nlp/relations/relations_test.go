package relations

import (
	"slices"
	"strings"
	"testing"

	"termsift/internal/nlp"
)

// Names appear in published file names, and cached batches store their indexes.
func TestNamesAndOrderAreStable(t *testing.T) {
	if expected := []string{"obj", "amod", "advmod"}; len(Names) != Count || !slices.Equal(Names[:len(expected)], expected) {
		t.Errorf("Names = %q, expected the prefix %q", Names, expected)
	}
}

func TestEachRowIsFoundByNameAndByArc(t *testing.T) {
	for i := range Table {
		relation := &Table[i]
		if actual, err := Parse(relation.Name); err != nil || actual != relation || MustParse(relation.Name) != relation {
			t.Errorf("Parse(%q) = %v, %v", relation.Name, actual, err)
		}
		if !relation.AcceptsArc(relation.DepRels[0], relation.HeadTags[0], relation.DependentTags[0]) {
			t.Errorf("%s rejects its own arc", relation.Name)
		}
		if titles := relation.Titles; titles.Pair == "" || titles.Head == "" || titles.Dependent == "" {
			t.Errorf("%s has an empty title: %+v", relation.Name, titles)
		}
	}
}

func TestUnknownRelationIsAnError(t *testing.T) {
	for _, name := range []string{"", "iobj", "OBJ"} {
		if _, err := Parse(name); err == nil || !strings.Contains(err.Error(), "obj, amod, advmod") {
			t.Errorf("Parse(%q): error %v, expected a list of the relations", name, err)
		}
	}
	defer func() {
		if recover() == nil {
			t.Error("MustParse did not panic")
		}
	}()
	MustParse("iobj")
}

func TestAcceptsArcRequiresLabelAndBothTags(t *testing.T) {
	obj, conj := &Table[Obj], &Table[Conj]
	for i, isAccepted := range []bool{
		obj.AcceptsArc(nlp.Dep, nlp.VERB, nlp.NOUN), obj.AcceptsArc(nlp.Obj, nlp.ADJ, nlp.NOUN), obj.AcceptsArc(nlp.Obj, nlp.VERB, nlp.PRON),
		conj.AcceptsArc(nlp.Conj, nlp.VERB, nlp.NOUN),
	} {
		if isAccepted {
			t.Errorf("arc %d was accepted", i)
		}
	}
}

func TestOrderWords(t *testing.T) {
	for _, c := range []struct{ relation, head, dependent, expected string }{
		{"obj", "raise", "tax", "raise tax"}, {"amod", "tea", "strong", "strong tea"}, {"advmod", "oppose", "strongly", "strongly oppose"},
	} {
		if first, second := MustParse(c.relation).OrderWords(c.head, c.dependent); first+" "+second != c.expected {
			t.Errorf("%s: actual %q %q, expected %q", c.relation, first, second, c.expected)
		}
	}
}

func TestNormalizeList(t *testing.T) {
	for list, expected := range map[string]string{"prep,obj": "obj,prep", "OBJ , amod，obj,": "obj,amod", "": "", "obj,subject": ""} {
		if actual, err := NormalizeList(list); actual != expected || (err != nil) != (expected == "") {
			t.Errorf("NormalizeList(%q) = %q, %v; expected %q", list, actual, err, expected)
		}
	}
}
