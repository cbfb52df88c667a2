package classifier

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
)

// DumpDirectoryVariable names the environment variable with which scripts/classifier/train requests feature dumps.
const DumpDirectoryVariable = "TERMSIFT_FEATURE_DUMP"

// maxDumpedValues is the width to which a dumped row's sparse features, and its vectors, are padded with 0.
const maxDumpedValues = 20

// DumpFeatures writes the features of a domain's candidates to two new files in directory. NAME.features is a matrix of
// 32-bit integers with a row for each candidate: its dense features, sparse features, vectors, word count and log
// dispersion. NAME.txt has a header with the domain's name and the ends of the dense sections, and then each row's form,
// key and frequency.
func (d *Domain) DumpFeatures(directory, domainName string, candidates []*Candidate) error {
	formFile, err := os.CreateTemp(directory, "*.txt")
	if err != nil {
		return fmt.Errorf("%s: %w", DumpDirectoryVariable, err)
	}
	forms := bufio.NewWriter(formFile)
	var matrix []byte
	for _, c := range candidates {
		d.predictLabels(c)
		f := &d.features
		if matrix == nil {
			_, _ = fmt.Fprintf(forms, "%s\t%d\t%d\t%d\n", domainName, f.contrastEnd, f.genericEnd, len(f.dense)) // Flush returns the error
		}
		_, _ = fmt.Fprintf(forms, "%s\t%s\t%d\n", c.Forms[0].Text, c.Key, c.Freq)
		matrix = appendPadded(matrix, f.dense, len(f.dense))
		matrix = appendPadded(matrix, f.sparse, maxDumpedValues)
		matrix = appendPadded(matrix, f.vectors, maxDumpedValues)
		matrix = appendPadded(matrix, []int32{int32(len(f.vectors)), int32(d.computeLogDispersion(c))}, 2)
	}
	matrixPath := formFile.Name()[:len(formFile.Name())-len("txt")] + "features"
	return errors.Join(forms.Flush(), formFile.Close(), os.WriteFile(matrixPath, matrix, 0o600))
}

func appendPadded[T int16 | int32 | uint32 | uint16](data []byte, values []T, width int) []byte {
	for i := range width {
		var value T
		if i < len(values) {
			value = values[i]
		}
		data = binary.LittleEndian.AppendUint32(data, uint32(value))
	}
	return data
}
