package format

import (
	"strings"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/subtitles"
	"termsift/internal/text"
)

func init() {
	register(Format{
		Name: "srt", Extensions: []string{".srt"}, Order: 130, Reader: subtitleReader{},
		Signature: compileSignature(`\d+\s+\d+:\d\d:\d\d[,.]\d+ *--> *\d`),
	})
	register(Format{Name: "vtt", Extensions: []string{".vtt"}, Order: 131, Reader: subtitleReader{}, Signature: compileSignature(`WEBVTT\s`)})
}

// subtitleReader reads one page per file, or one per language of a bilingual file.
type subtitleReader struct{}

func (subtitleReader) Read(document *Document, sink Sink) error {
	data, err := decode.ReadRecord(document.Input)
	if err != nil {
		return err
	}
	content, err := decode.ToUTF8(data, document.Encoding)
	if err != nil {
		return err
	}
	tracks := subtitles.ExtractTracks(text.NormalizeNewlines(content))
	if len(tracks) == 0 && strings.TrimSpace(content) != "" {
		return SkippedFileError{"it has no subtitle cues with times; if it is plain text, rename it to .txt"}
	}
	for index, text := range tracks {
		record := Record{Text: text}
		if len(tracks) > 1 { // a short track would pass the language filter
			record.Translations = map[string]string{[]string{"zh", "en"}[index]: text}
		}
		if err := sink.Emit(Position{Key: int64(index)}, record); err != nil {
			return err
		}
	}
	return nil
}
