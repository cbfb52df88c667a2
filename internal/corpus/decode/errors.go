// Package decode turns stored bytes into UTF-8 text: it handles compression, archives and charsets.
//
// Error messages of this package and of package format are published in skipped.tsv.
package decode

import (
	"errors"
	"fmt"
	"io"
)

// RecordError reports one malformed record. Reading continues with the next record.
type RecordError struct {
	Reason string // a low-cardinality category, by which skipped records are counted
	Detail string
}

func (e RecordError) Error() string { return e.Reason + ": " + e.Detail }

// The errors for truncated input and exceeded limits.
var (
	ErrTruncated      = errors.New("the file is truncated")
	ErrRecordTooLarge = RecordError{"record too large", fmt.Sprintf("the limit is %d MB", MaxRecordBytes>>20)}
	ErrRatioExceeded  = fmt.Errorf("it decompresses to more than %d times its size; if that is expected, decompress it first", MaxRatio)
)

// ConvertEOF maps io.EOF to ErrTruncated, for reads that require more data.
func ConvertEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return ErrTruncated
	}
	return err
}
