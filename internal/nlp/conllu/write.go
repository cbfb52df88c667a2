package conllu

import (
	"strconv"

	"termsift/internal/nlp"
)

// Printer formats the sentences of one vocabulary. It formats each type's columns once, into one contiguous buffer,
// so that a word costs one copy and rarely a cache miss.
type Printer struct {
	Vocabulary *nlp.Vocabulary
	columns    []byte
	types      []columnSpan
}

// columnSpan locates a type's columns in the buffer, from the tab before FORM to the tab before HEAD.
type columnSpan struct{ start, formEnd, end uint32 }

// Append appends a sentence to out: its text, one line per word, and a blank line. The HEAD and DEPREL of an unparsed
// word are "_".
func (p *Printer) Append(out []byte, sentence []nlp.Word) []byte {
	for _, t := range p.Vocabulary.Types[len(p.types):] {
		start := uint32(len(p.columns))
		for _, field := range [...]string{t.Form, t.Lemma, t.Tag.String(), "_\t_\t"} {
			p.columns = append(append(p.columns, '\t'), field...)
		}
		p.types = append(p.types, columnSpan{start, start + 1 + uint32(len(t.Form)), uint32(len(p.columns))})
	}
	out = append(out, "# text = "...)
	for i, word := range sentence {
		s := p.types[word.Type]
		out = append(out, p.columns[s.start+1:s.formEnd]...)
		if word.SpaceAfter && i < len(sentence)-1 {
			out = append(out, ' ')
		}
	}
	out = append(out, '\n')
	for i, word := range sentence {
		s := p.types[word.Type]
		out = append(appendNumber(out, i+1), p.columns[s.start:s.end]...)
		if word.Head == 0 && word.DepRel == nlp.Dep {
			out = append(out, "_\t_"...)
		} else {
			out = append(append(appendNumber(out, int(word.Head)), '\t'), word.DepRel.String()...)
		}
		if word.SpaceAfter {
			out = append(out, "\t_\t_\n"...)
		} else {
			out = append(out, "\t_\tSpaceAfter=No\n"...)
		}
	}
	return append(out, '\n')
}

func appendNumber(out []byte, n int) []byte {
	switch {
	case n < 10:
		return append(out, '0'+byte(n))
	case n < 100:
		return append(out, '0'+byte(n/10), '0'+byte(n%10))
	}
	return strconv.AppendInt(out, int64(n), 10)
}
