package langregistry

import "testing"

func TestBackgroundRatesSeparateGeneralFromTechnical(t *testing.T) {
	for language, keys := range map[string][2]string{"en": {"large\x01number", "rotor\x01blade"}, "zh": {"问题", "扭矩"}} {
		if common, rare := Get(language).Background.LookUpRate(keys[0]), Get(language).Background.LookUpRate(keys[1]); common <= 20*rare {
			t.Errorf("%q have the rates %g and %g", keys, common, rare)
		}
	}
	if rate := Get("fr").Background.LookUpRate("year"); rate != 0 {
		t.Errorf("a language without a table has the rate %g", rate)
	}
}
