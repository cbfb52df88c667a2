package analyzer

import (
	"fmt"
	"testing"

	"termsift/internal/nlp"
)

// BenchmarkUnboundedText has the same throughput at both sizes if the time is linear.
func BenchmarkUnboundedText(b *testing.B) {
	for _, language := range []string{"zh", "en"} {
		for _, size := range []int{1 << 17, 1 << 20} {
			for unit, text := range makeUnboundedTexts(size) {
				b.Run(fmt.Sprintf("%s/%q/%d", language, unit, size), func(b *testing.B) {
					m := loadBuiltInModel(b, language)
					b.SetBytes(int64(size))
					for b.Loop() {
						New(m, Options{Parse: true}).Analyze(text, func([]nlp.Word) {})
					}
				})
			}
		}
	}
}

func BenchmarkReadModel(b *testing.B) {
	for _, language := range []string{"zh", "en"} {
		data := readBuiltInModel(b, language)
		b.Run(language, func(b *testing.B) {
			for b.Loop() {
				if _, err := ReadModel(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
