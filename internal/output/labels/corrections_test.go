package labels

import "testing"

func TestReadCorrections(t *testing.T) {
	corrections, err := ReadCorrections("\ufefflist\tdomain\tterm\tkey\tverdict\theadword\tequivalent\n" +
		"terms\tauto\tfuel cells\tfuel cell\taccept\tfuel-cell stack\t\n" +
		"terms\t\tFuel Cell\t\t\tfuel cell\t燃料电池\n" +
		"terms\tauto\tplus sign\tplus sign\t\t'+ sign\t\n" +
		"obj\t\traise taxes\traise tax\taccept\traise a tax\t\n")
	if err != nil {
		t.Fatal(err)
	}
	for id, expected := range map[[2]string]Correction{
		{"auto", "fuel cell"}:   {"fuel-cell stack", "燃料电池"},
		{"health", "fuel cell"}: {"fuel cell", "燃料电池"},
		{"auto", "plus sign"}:   {Headword: "+ sign"},
		{"health", "plus sign"}: {},
		{"", "raise tax"}:       {},
	} {
		if actual := corrections.Find(id[0], id[1]); actual != expected {
			t.Errorf("%q: actual %q, expected %q", id, actual, expected)
		}
	}
}

func TestMarksFileWithoutCorrectionColumns(t *testing.T) {
	corrections, err := ReadCorrections("list\tdomain\tterm\tkey\tverdict\nterms\tauto\tfuel cells\tfuel cell\taccept\n")
	if err != nil || len(corrections) != 0 {
		t.Errorf("actual %v, %v", corrections, err)
	}
}
