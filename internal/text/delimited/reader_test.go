package delimited

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestReaderParsesDialects(t *testing.T) {
	comma, tab, strict := Options{Delimiter: ','}, Options{Delimiter: '\t'}, Options{Delimiter: '\t', Strict: true}
	for _, test := range []struct {
		name, input string
		options     Options
		expected    string // the line and cells of each row
		err         error
	}{
		{"empty input", "", comma, "", nil},
		{"empty cells", "a,\r\n\n,b", comma, `1["a" ""]2[""]3["" "b"]`, nil},
		{"quoted", "a, \"b,\n\"\"c\" \r\nd", comma, `1["a" "b,\n\"c"]3["d"]`, nil},
		{"CR", "\"a\"\rb\r", Options{Delimiter: ',', Terminator: '\r'}, `1["a"]2["b"]`, nil},
		{"NUL padding", "a\x00,\"b\"\x00", comma, `1["a" "b"]`, nil},
		{"stray quotes", "\"a\" b\t5\"\n\"c\nd \"e\n", tab, `1["\"a\" b" "5\""]2["\"c"]3["d \"e"]`, nil},
		{"unclosed in TSV", "\"a\nb\n", tab, `1["\"a"]2["b"]`, nil},
		{"truncated TSV", "a\n\"b", tab, `1["a"]`, ErrUnclosedQuote},
		{"truncated CSV", "\"a\n", comma, "", ErrUnclosedQuote},
		{"strict unclosed", "\"a\n", strict, "", ErrUnclosedQuote},
		{"strict stray", "a\x00\nb\"\n", strict, `1["a\x00"]`, ErrStrayQuote},
		{"column limit", strings.Repeat(",", MaxColumns), comma, "", ErrTooManyColumns},
		{"row limit", strings.Repeat("a", 1<<17), Options{Delimiter: ',', MaxRowBytes: 1 << 16}, "", bufio.ErrTooLong},
	} {
		var actual strings.Builder
		reader := NewReader(strings.NewReader(test.input), test.options)
		for reader.Scan() {
			fmt.Fprintf(&actual, "%d%q", reader.Line(), reader.Cells())
		}
		if actual.String() != test.expected || !errors.Is(reader.Err(), test.err) {
			t.Errorf("%s: actual %s, %v; expected %s, %v", test.name, &actual, reader.Err(), test.expected, test.err)
		}
	}
}

func TestReaderInvertsCSVWriter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	fragments := []string{`"`, `""`, ",", "\n", "\r", " ", "a", "词", strings.Repeat("x", 900)}
	rows := make([][]string, 2000)
	for i := range rows {
		rows[i] = make([]string, 1+random.IntN(4))
		for range random.IntN(12) {
			rows[i][random.IntN(len(rows[i]))] += fragments[random.IntN(len(fragments))]
		}
	}
	var input strings.Builder
	if err := csv.NewWriter(&input).WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	for _, strict := range []bool{false, true} {
		reader := NewReader(strings.NewReader(input.String()), Options{Delimiter: ',', Strict: strict})
		for i, expected := range rows {
			index := random.IntN(len(expected))
			if !reader.Scan() || string(reader.Cell(index)) != expected[index] || !slices.Equal(reader.Strings(), expected) {
				t.Fatalf("row %d: actual %q, %v; expected %q", i, reader.Cells(), reader.Err(), expected)
			}
			if reader.Cell(-1) != nil || reader.Cell(len(expected)) != nil {
				t.Fatalf("row %d has a cell out of range", i)
			}
		}
		if reader.Scan() || reader.Err() != nil {
			t.Errorf("expected the end of the input; error: %v", reader.Err())
		}
	}
}
