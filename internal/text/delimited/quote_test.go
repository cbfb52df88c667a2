package delimited

import (
	"encoding/csv"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestQuoteLastCellEqualsStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "word", "发动机的扭矩", " ", "\u3000", `"`, "\t", "\n", "\r", `\.`, ","}
	for range 5000 {
		parts := make([]string, random.IntN(4))
		for i := range parts {
			parts[i] = pieces[random.IntN(len(pieces))]
		}
		cell := strings.Join(parts, "")
		var expected strings.Builder
		writer := csv.NewWriter(&expected)
		writer.Comma = '\t'
		if err := writer.WriteAll([][]string{{"1", cell}}); err != nil {
			t.Fatal(err)
		}
		if actual := string(QuoteLastCell([]byte("1\t"+cell), 2)) + "\n"; actual != expected.String() {
			t.Fatalf("actual %q, expected %q", actual, expected.String())
		}
	}
}
