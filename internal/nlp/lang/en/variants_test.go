package en

import (
	"strings"
	"testing"
)

func TestNormalizeWord(t *testing.T) {
	for expected, pairs := range map[bool]string{
		true: "colour=color behavioural=behavioral organisation=organization catalyse=catalyze fibre=fiber haemoglobin=hemoglobin " +
			"anaemia=anemia oestrogen=estrogen paediatric=pediatric modelling=modeling defence=defense sulphate=sulfate aluminium=aluminum " +
			"stratum=strata nucleus=nuclei larva=larvae criterion=criteria matrix=matrices hypothesis=hypotheses corpus=corpora",
		false: "four=for flour=flor timbre=timber filling=filing silica=silicon ammonia=ammonium alumina=aluminium prise=prize poet=pet",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			first, second, _ := strings.Cut(pair, "=")
			if actual := normalizeWord(first) == normalizeWord(second); actual != expected {
				t.Errorf("%s and %s are variants: %v, expected %v", first, second, actual, expected)
			}
		}
	}
}
