// Package xmlscan streams the elements and text of an XML document in bounded memory.
//
// It wraps the tokenizer of golang.org/x/net/html, which does not allocate per token and, unlike encoding/xml, accepts
// the control characters that translation tools write. It never reads a DTD, so no entity is fetched or defined.
package xmlscan

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/net/html"

	"termsift/internal/corpus/decode"
)

// MaxDepth is the limit on the nesting of elements.
const MaxDepth = 1000

// Kind is the type of a token.
type Kind int

// The token kinds. An empty element yields Start and then End.
const (
	Start Kind = iota
	End
	Text
)

// Scanner is a cursor over tokens. Names are local names in lower case.
type Scanner struct {
	Kind  Kind
	Name  string // of a Start or End token
	Text  []byte // of a Text token; valid until the next call to Scan
	Depth int    // the number of open elements, including that of a Start token

	tokenizer       *html.Tokenizer
	names           map[string]string // interned
	attributes      [][2][]byte
	hasUnreadValues bool
	isEmptyElement  bool
	err             error
}

// New returns a Scanner over UTF-8 input.
func New(input io.Reader) *Scanner {
	tokenizer := html.NewTokenizer(input)
	tokenizer.AllowCDATA(true)
	tokenizer.SetMaxBuf(decode.MaxRecordBytes)
	return &Scanner{tokenizer: tokenizer, names: map[string]string{}}
}

// Scan advances to the next token. It returns false at the end of the input or after an error.
func (s *Scanner) Scan() bool {
	s.attributes, s.hasUnreadValues = s.attributes[:0], false
	if s.isEmptyElement {
		s.Kind, s.isEmptyElement = End, false
		s.Depth--
		return true
	}
	for s.err == nil {
		switch tokenType := s.tokenizer.Next(); tokenType {
		case html.TextToken:
			if s.Depth > 0 {
				s.Kind, s.Name, s.Text = Text, "", s.tokenizer.Text()
				return true
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			s.tokenizer.NextIsNotRawText() // <title> and <script> are ordinary elements in XML
			s.Kind, s.isEmptyElement = Start, tokenType == html.SelfClosingTagToken
			s.readName()
			if s.Depth++; s.Depth <= MaxDepth {
				return true
			}
			s.err, s.isEmptyElement = fmt.Errorf("XML elements are nested more than %d deep", MaxDepth), false
		case html.EndTagToken:
			if s.Depth > 0 {
				s.Kind = End
				s.Depth--
				s.readName()
				return true
			}
		case html.ErrorToken:
			s.err = s.tokenizer.Err()
		case html.CommentToken, html.DoctypeToken:
		}
	}
	return false
}

func (s *Scanner) readName() {
	const maxInternedNames, maxNameBytes = 1000, 100
	var name []byte
	name, s.hasUnreadValues = s.tokenizer.TagName()
	name = trimPrefix(name)
	var isInterned bool
	if s.Name, isInterned = s.names[string(name)]; !isInterned {
		if s.Name = string(name); len(s.names) < maxInternedNames && len(name) < maxNameBytes {
			s.names[s.Name] = s.Name
		}
	}
}

func trimPrefix(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

// GetAttribute returns the value of the current Start token's attribute with the local name, or "".
// A name such as ":id" matches only an attribute that has a namespace prefix.
func (s *Scanner) GetAttribute(name string) string {
	for s.hasUnreadValues {
		var attribute [2][]byte
		attribute[0], attribute[1], s.hasUnreadValues = s.tokenizer.TagAttr()
		s.attributes = append(s.attributes, attribute)
	}
	for _, attribute := range s.attributes {
		if key := attribute[0]; string(trimPrefix(key)) == name || name[0] == ':' && bytes.HasSuffix(key, []byte(name)) {
			return string(attribute[1])
		}
	}
	return ""
}

// ScanWithin is Scan, but returns false after the End token of the element that was opened at depth.
func (s *Scanner) ScanWithin(depth int) bool { return s.Scan() && s.Depth >= depth }

// SkipElement advances from a Start token to its End token.
func (s *Scanner) SkipElement() {
	for depth := s.Depth; s.ScanWithin(depth); {
		continue
	}
}

// AppendText appends the current Text token to buffer, and calls CheckLength on the result.
func (s *Scanner) AppendText(buffer []byte) []byte {
	s.CheckLength(len(buffer) + len(s.Text))
	return append(buffer, s.Text...)
}

// CheckLength fails the scan if byteCount, the size of some accumulated text, exceeds decode.MaxRecordBytes.
func (s *Scanner) CheckLength(byteCount int) {
	if byteCount > decode.MaxRecordBytes {
		s.Fail(decode.ErrRecordTooLarge)
	}
}

// Fail ends the scan, and makes Err return err.
func (s *Scanner) Fail(err error) { s.err, s.isEmptyElement = err, false }

// Err returns the error that ended the scan. Unclosed elements give decode.ErrTruncated.
func (s *Scanner) Err() error {
	switch {
	case errors.Is(s.err, html.ErrBufferExceeded):
		return decode.ErrRecordTooLarge
	case !errors.Is(s.err, io.EOF):
		return s.err
	case s.Depth > 0:
		return decode.ErrTruncated
	}
	return nil
}
