package shuffle

import (
	"bytes"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
)

func TestMain(m *testing.M) {
	storagetest.EnableHTTP2()
	os.Exit(m.Run())
}

// countingWriter counts the bytes that flow control has let the server send.
type countingWriter struct {
	http.ResponseWriter
	byteCount *atomic.Int64
}

func (w countingWriter) Write(data []byte) (int, error) {
	n, err := w.ResponseWriter.Write(data)
	w.byteCount.Add(int64(n))
	return n, err
}

// The client buffers all that the server has sent and the merge has not consumed.
func TestMergeRespectsMemoryLimitOverHTTP2(t *testing.T) {
	const blockCount, rowCount, memory = 32, 1000, 8 << 20
	options := newSpillOptions(t, memory)
	table, err := WriteTable(t.Context(), options.NewTempPath(), func(file *File) error {
		random, value := rand.NewChaCha8([32]byte{}), make([]byte, 2<<10)
		for i := range uint32(rowCount) {
			_, _ = random.Read(value) // incompressible
			file.Add(binary.BigEndian.AppendUint32(nil, i), value)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(table.Path)
	if err != nil {
		t.Fatal(err)
	}
	bucket := storagetest.Bucket(t)
	var sentBytes, requestCount atomic.Int64
	storagetest.Proxy(bucket, func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		if requestCount.Add(1); r.ProtoMajor != 2 {
			t.Errorf("protocol = %s", r.Proto)
		}
		http.ServeContent(countingWriter{w, &sentBytes}, r, "", time.Time{}, bytes.NewReader(content))
	})
	table.Path = bucket + "/table"
	blocks := make([]Block, blockCount+1)
	for i := range blocks {
		blocks[i] = table.All()
	}

	rows, err := Merge(t.Context(), blocks[:blockCount], options)
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	for previous := int64(-1); previous != sentBytes.Load(); time.Sleep(200 * time.Millisecond) { // until every stream is blocked
		previous = sentBytes.Load()
	}
	if t.Logf("%d bytes buffered", sentBytes.Load()); sentBytes.Load() > memory {
		t.Errorf("the open streams buffer %d bytes, with SpillOptions.Memory = %d", sentBytes.Load(), memory)
	}
	mergedCount := 0
	for rows.Next() {
		mergedCount++
	}
	if rows.Err() != nil || mergedCount != blockCount*rowCount || requestCount.Load() != blockCount {
		t.Errorf("merged %d rows in %d requests: %v", mergedCount, requestCount.Load(), rows.Err())
	}

	// The windows of blockCount streams exhaust the memory, so one more block takes an intermediate merge.
	tempCount, newTempPath := 0, options.NewTempPath
	options.NewTempPath = func() string { tempCount++; return newTempPath() }
	if err := ForEachRow(t.Context(), blocks, options, func(_, _ []byte) {}); err != nil || tempCount != 1 {
		t.Errorf("%d blocks took %d intermediate merges, expected 1: %v", len(blocks), tempCount, err)
	}
}

// panickingContext panics in the goroutine that starts a request with it.
type panickingContext struct{ context.Context }

func (panickingContext) Done() <-chan struct{} { panic("injected") }

func TestPanicWhileOpeningIsAnError(t *testing.T) {
	blocks := []Block{{Path: storage.Join(storagetest.Bucket(t), "table"), Length: 1}}
	if _, err := Merge(panickingContext{t.Context()}, blocks, newSpillOptions(t, 1<<20)); err == nil || !strings.Contains(err.Error(), "gcs_test.go") {
		t.Errorf("error = %v, expected a stack trace", err)
	}
}
