package export

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"termsift/internal/mining"
	"termsift/internal/output/query"
	"termsift/internal/output/results"
)

// dialect holds the element names of one edition of TBX-Basic.
type dialect struct {
	root, rootAttributes, header, encoding, concept, language, term string
}

var (
	// tbx is ISO 30042:2019, in the style where data categories are attributes.
	tbx = dialect{
		root: "tbx", rootAttributes: `xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca"`,
		header: "tbxHeader", concept: "conceptEntry", language: "langSec", term: "termSec",
	}
	// martif is ISO 30042:2008, the only edition that many translation tools import. It declares no DTD, because
	// parsers that resolve the DTD fail if the file is missing.
	martif = dialect{
		root: "martif", rootAttributes: `type="TBX-Basic"`,
		header: "martifHeader", concept: "termEntry", language: "langSet", term: "tig",
		encoding: `<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>`,
	}
)

// write emits one concept entry per term and domain.
func (d dialect) write(w io.Writer, run *results.Run, s Selection, lists []list[mining.Term]) (unrepresentable int, err error) {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s<%s %s xml:lang=\"en\">\n", xml.Header, d.root, d.rootAttributes)
	fmt.Fprintf(out, "  <%s><fileDesc><sourceDesc><p>Terms mined by termsift, run %s</p></sourceDesc></fileDesc>%s</%[1]s>\n",
		d.header, escapeXML(run.ID), d.encoding)
	fmt.Fprintln(out, "  <text><body>")
	entryCount := 0
	for _, list := range lists {
		for term, err := range list.rows {
			if err != nil {
				return 0, err
			}
			entryCount++
			d.writeEntry(out, entryCount, list.labels[0], cmp.Or(run.Settings.Language, "und"), &term, s.List != Glossary)
		}
	}
	fmt.Fprintf(out, "  </body></text>\n</%s>\n", d.root)
	return 0, out.Flush()
}

func (d dialect) writeEntry(out io.Writer, entryID int, domain, language string, term *mining.Term, includeScores bool) {
	fmt.Fprintf(out, "    <%s id=\"c%d\">\n      <descrip type=\"subjectField\">%s</descrip>\n", d.concept, entryID, escapeXML(domain))
	fmt.Fprintf(out, "      <%s xml:lang=\"%s\">\n", d.language, escapeXML(language))
	if term.Definition != "" {
		fmt.Fprintf(out, "        <descrip type=\"definition\">%s</descrip>\n", escapeXML(term.Definition))
	}
	var details string
	if term.Example != "" {
		details = fmt.Sprintf(`<descripGrp><descrip type="context">%s</descrip><admin type="source">%s</admin></descripGrp>`, escapeXML(term.Example), escapeXML(term.Source))
	}
	if includeScores {
		details += fmt.Sprintf("<note>rank %d; frequency %d</note>", term.Rank, term.Freq)
	}
	headword := query.FormatForm(cmp.Or(term.Headword, term.Term), term.Key)
	d.writeTerm(out, headword, "fullForm", details)
	if term.Abbreviation != "" {
		d.writeTerm(out, term.Abbreviation, "abbreviation", "")
	}
	for _, variant := range listVariants(headword, term) {
		d.writeTerm(out, variant, "variant", "")
	}
	fmt.Fprintf(out, "      </%s>\n", d.language)
	if otherLanguage := otherLanguages[language]; otherLanguage != "" && term.Equivalent != "" {
		fmt.Fprintf(out, "      <%s xml:lang=\"%s\">\n", d.language, otherLanguage)
		d.writeTerm(out, term.Equivalent, "fullForm", "")
		fmt.Fprintf(out, "      </%s>\n", d.language)
	}
	fmt.Fprintf(out, "    </%s>\n", d.concept)
}

var otherLanguages = map[string]string{"en": "zh", "zh": "en"}

// writeTerm writes one term of an entry. details is XML.
func (d dialect) writeTerm(out io.Writer, text, termType, details string) {
	fmt.Fprintf(out, `        <%s><term>%s</term><termNote type="partOfSpeech">noun</termNote><termNote type="termType">%s</termNote>%s</%[1]s>`+"\n",
		d.term, escapeXML(text), termType, details)
}

// listVariants returns the term's forms that differ from headword, and from each other, by more than letter case.
func listVariants(headword string, term *mining.Term) []string {
	forms := []string{headword}
	for _, form := range append([]string{term.Term}, term.Variants...) {
		if form != "" && !slices.ContainsFunc(forms, func(other string) bool { return strings.EqualFold(form, other) }) {
			forms = append(forms, form)
		}
	}
	return forms[1:]
}

// escapeXML escapes text, and replaces the characters that XML forbids.
func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder does not fail
	return escaped.String()
}
