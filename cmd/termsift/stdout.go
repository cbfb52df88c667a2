package main

import "io"

// checkedWriter records the first error of its writer, so that a command whose output was lost does not exit 0.
type checkedWriter struct {
	writer io.Writer
	err    error
}

func (w *checkedWriter) Write(data []byte) (byteCount int, err error) {
	if w.err == nil {
		byteCount, w.err = w.writer.Write(data)
	}
	return byteCount, w.err
}
