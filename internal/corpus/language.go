package corpus

import (
	"context"
	"errors"
	"strings"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
	"termsift/internal/nlp/conllu"
	"termsift/internal/nlp/langid"
)

// OtherLanguage is the skip reason for a page that is not in the run's language.
const OtherLanguage = "other language"

// partlyOtherLanguage is the skip reason for a page of which some paragraphs are in the run's language.
const partlyOtherLanguage = "part of a page in another language"

// SampleFiles returns the files that DetectLanguage reads: at most 32, evenly spaced over the listing.
func (l *Listing) SampleFiles() (sample Shard) {
	sampleSize := min(32, len(l.Files))
	for i := range sampleSize {
		file := l.Files[i*len(l.Files)/sampleSize]
		sample.Parts = append(sample.Parts, Part{File: file, Length: file.Size})
	}
	return sample
}

// DetectLanguage returns "zh" or "en", whichever predominates in the first pages of SampleFiles, weighted by
// file size. It returns "en" if there are no pages.
func (l *Listing) DetectLanguage(ctx context.Context, options Options) (string, error) {
	const samplePageCount = 800 // over all files
	errSampleComplete := errors.New("sample complete")
	options.Language = ""
	var chineseWeight, englishWeight float64
	parts := l.SampleFiles().Parts
	for _, part := range parts {
		var chineseCount, englishCount, pageCount, byteCount int
		_, err := Shard{[]Part{part}}.Read(ctx, options, nil, func(page Page) error {
			text := page.Text
			if page.CoNLLU {
				text = joinLeadingForms(text)
			}
			if scripts := langid.CountScripts(text); scripts.Han*3 > scripts.Latin && langid.MayBeChinese(text) {
				chineseCount++
			} else if scripts.Latin > 0 && langid.MayBeEnglish(text) {
				englishCount++
			}
			pageCount, byteCount = pageCount+1, byteCount+len(page.Text)
			if pageCount*len(parts) >= samplePageCount || byteCount >= format.ChunkSize {
				return errSampleComplete
			}
			return nil
		})
		if err != nil && !errors.Is(err, errSampleComplete) {
			return "", err
		}
		pageWeight := float64(part.Size) / float64(max(pageCount, 1))
		chineseWeight += float64(chineseCount) * pageWeight
		englishWeight += float64(englishCount) * pageWeight
	}
	if chineseWeight > englishWeight {
		return "zh", nil
	}
	return "en", nil
}

// joinLeadingForms returns the word forms in the first decode.HeadSize bytes of valid CoNLL-U.
func joinLeadingForms(text string) string {
	var forms []string
	_ = conllu.ReadRows(text[:min(len(text), decode.HeadSize)], func(sentence []conllu.Row) { // the last one may be truncated
		for _, row := range sentence {
			forms = append(forms, row.Form)
		}
	})
	return strings.Join(forms, " ")
}
