package backend

import "io"

// Writer writes a file atomically: the file is visible only after Commit. It does not buffer.
type Writer struct {
	io.Writer
	commit func() error
	abort  func()
	closed bool
}

// NewWriter returns a Writer to destination. abort is called at most once, and never after a successful commit.
func NewWriter(destination io.Writer, commit func() error, abort func()) *Writer {
	return &Writer{Writer: destination, commit: commit, abort: abort}
}

// Commit makes the file visible, replacing any existing one. Durability across a power failure also requires Sync.
func (w *Writer) Commit() error {
	err := w.commit()
	w.closed = err == nil
	w.Abort()
	return err
}

// Abort discards the written data. It does nothing after Commit.
func (w *Writer) Abort() {
	if !w.closed {
		w.closed = true
		w.abort()
	}
}

// WriteAndCommit writes data and commits the file, or aborts it on error.
func (w *Writer) WriteAndCommit(data []byte) error {
	defer w.Abort()
	if _, err := w.Write(data); err != nil {
		return err
	}
	return w.Commit()
}
