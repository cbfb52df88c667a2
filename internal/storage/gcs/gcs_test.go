package gcs

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	cloud "cloud.google.com/go/storage"
	"github.com/googleapis/gax-go/v2"

	"termsift/internal/storage/backend"
	"termsift/internal/testutil/storagetest"
)

func TestContentIDWithoutListedChecksums(t *testing.T) {
	bucket := storagetest.Bucket(t)
	listContentID := func() string {
		files, err := New().List(t.Context(), bucket)
		requireNoError(t, err)
		return files[0].ContentID
	}
	writeAndList := func(content string) string {
		requireNoError(t, writeFile(t.Context(), bucket+"/file", []byte(content)))
		return listContentID()
	}
	if first, second := writeAndList("old"), writeAndList("old"); first != second {
		t.Errorf("with checksums, equal content has the ContentIDs %q and %q", first, second)
	}
	storagetest.OmitListedChecksums(bucket)
	before := listContentID()
	if again := listContentID(); again != before {
		t.Errorf("an unchanged object's ContentID went from %q to %q", before, again)
	}
	if after := writeAndList("new"); after == before {
		t.Errorf("ContentID stayed %q for new content of the same size", after)
	}
}

func TestContentIDIncludesSize(t *testing.T) {
	for _, checksum := range []uint32{0, 7} { // a composite object has a CRC32C and no MD5
		if id := formatContentID(&cloud.ObjectAttrs{CRC32C: checksum, Size: 1}); id == formatContentID(&cloud.ObjectAttrs{CRC32C: checksum, Size: 2}) {
			t.Errorf("sizes 1 and 2 have the same ContentID %q", id)
		}
	}
}

func appendByte(old []byte) ([]byte, error) { return append(old, 'x'), nil }

func TestObjectsAreWrittenNoStore(t *testing.T) {
	bucket := storagetest.Bucket(t)
	requireNoError(t, writeFile(t.Context(), bucket+"/written", []byte("x")))
	requireNoError(t, New().Update(t.Context(), bucket+"/updated", appendByte))
	client, err := defaultClient()
	requireNoError(t, err)
	for _, name := range []string{"written", "updated"} {
		attrs, err := client.Bucket(strings.TrimPrefix(bucket, urlPrefix)).Object(name).Attrs(t.Context())
		requireNoError(t, err)
		if attrs.CacheControl != "no-store" {
			t.Errorf("%s has Cache-Control %q", name, attrs.CacheControl)
		}
	}
}

func TestCompareAndSwapConflictBacksOff(t *testing.T) {
	const conflictCount = 20
	var delays []time.Duration
	defer func() { sleep = gax.Sleep }()
	sleep = func(_ context.Context, delay time.Duration) error {
		delays = append(delays, delay)
		return nil
	}
	path, attemptCount := storagetest.Bucket(t)+"/file", 0
	requireNoError(t, New().Update(t.Context(), path, func(old []byte) ([]byte, error) {
		if attemptCount++; attemptCount <= conflictCount {
			requireNoError(t, writeFile(t.Context(), path, []byte("other")))
		}
		return appendByte(old)
	}))
	if content := readFromOffset(t, backend.FileInfo{Path: path}, 0); content != "otherx" {
		t.Errorf("content = %q", content)
	}
	if len(delays) != conflictCount || delays[0] > updateBackoff.Initial || slices.Max(delays) < time.Second {
		t.Errorf("delays = %v, expected %d that grow", delays, conflictCount)
	}
}

func TestCompareAndSwapTimesOut(t *testing.T) {
	defer func(old time.Duration) { requestTimeout = old }(requestTimeout)
	requestTimeout = 500 * time.Millisecond
	path := storagetest.Bucket(t) + "/file"
	err := New().Update(t.Context(), path, func(old []byte) ([]byte, error) {
		requireNoError(t, writeFile(t.Context(), path, []byte("other")))
		return appendByte(old)
	})
	if !hasStatus(err, http.StatusPreconditionFailed) {
		t.Errorf("error = %v", err)
	}
}

func TestEveryRequestHasBillingProject(t *testing.T) {
	bucket := storagetest.Bucket(t)
	storagetest.RequireBillingProject(bucket, "payer")
	path := bucket + "/file"
	for name, operation := range map[string]func(context.Context) error{
		"WriteFile": func(ctx context.Context) error { return writeFile(ctx, path, make([]byte, uploadChunkBytes+1)) },
		"Update":    func(ctx context.Context) error { return New().Update(ctx, path, appendByte) },
		"Open": func(ctx context.Context) error {
			_, err := New().Open(ctx, backend.FileInfo{Path: path}, 0, -1)
			return err
		},
		"Stat":      func(ctx context.Context) error { _, err := New().Stat(ctx, path); return err },
		"Touch":     func(ctx context.Context) error { _, err := New().Touch(ctx, path); return err },
		"Glob":      func(ctx context.Context) error { _, err := New().Glob(ctx, bucket+"/*"); return err },
		"RemoveAll": func(ctx context.Context) error { return New().RemoveAll(ctx, bucket) },
		"OpenBounded": func(ctx context.Context) error {
			reader, err := New().OpenBounded(ctx, backend.FileInfo{Path: path}, 0, 1)
			if err != nil {
				return err
			}
			_, err = io.ReadAll(reader)
			return errors.Join(err, reader.Close())
		},
	} {
		ctx := WithBillingProject(t.Context(), "payer")
		requireNoError(t, writeFile(ctx, path, []byte("x")))
		if err := operation(t.Context()); err == nil || !strings.Contains(err.Error(), "set --billing-project") {
			t.Errorf("%s without a billing project: %v", name, err)
		}
		if err := operation(ctx); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFromOffset(t *testing.T, file backend.FileInfo, offset int64) string {
	t.Helper()
	r, err := New().Open(t.Context(), file, offset, -1)
	requireNoError(t, err)
	defer r.Close()
	data, err := io.ReadAll(r)
	requireNoError(t, err)
	return string(data)
}

func TestReadIsPinnedToGeneration(t *testing.T) {
	path := storagetest.Bucket(t) + "/file"
	requireNoError(t, writeFile(t.Context(), path, []byte("old")))
	old, _ := New().Stat(t.Context(), path)
	requireNoError(t, writeFile(t.Context(), path, []byte("new")))
	if _, err := New().Open(t.Context(), old, 0, -1); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("error = %v", err)
	}
	if now, _ := New().Stat(t.Context(), path); now.ContentID == old.ContentID {
		t.Errorf("ContentID stayed %s", now.ContentID)
	}
}

func TestTranscodedObjectIsReadAsStored(t *testing.T) {
	var stored bytes.Buffer
	zip := gzip.NewWriter(&stored)
	fmt.Fprint(zip, strings.Repeat("text ", 100))
	requireNoError(t, zip.Close())
	path := storagetest.Bucket(t) + "/page.txt"
	w, err := New().Create(t.Context(), path)
	requireNoError(t, err)
	w.Writer.(*upload).writer.ContentEncoding = "gzip"
	requireNoError(t, w.WriteAndCommit(stored.Bytes()))
	if actual := readFromOffset(t, backend.FileInfo{Path: path}, 0); actual != stored.String() {
		t.Errorf("read %q", actual)
	}
}

func TestFaultsAreRetried(t *testing.T) {
	bucket := storagetest.Bucket(t)
	faultCount := storagetest.Flaky(bucket, 3)
	for i, size := range []int{0, 10, 1000, 100_000, 2*uploadChunkBytes + 1} {
		data := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
		path := fmt.Sprint(bucket, "/", i)
		requireNoError(t, writeFile(t.Context(), path, data))
		_, err := New().Touch(t.Context(), path)
		requireNoError(t, err)
		file, err := New().Stat(t.Context(), path)
		requireNoError(t, err)
		if readFromOffset(t, file, 0) != string(data) || readFromOffset(t, file, int64(size/2)) != string(data[size/2:]) {
			t.Errorf("%d bytes did not read back", size)
		}
		if files, err := New().List(t.Context(), bucket); len(files) != i+1 {
			t.Errorf("listed %v, %v", files, err)
		}
	}
	requireNoError(t, New().RemoveAll(t.Context(), bucket))
	if faultCount.Load() < 12 {
		t.Errorf("only %d faults", faultCount.Load())
	}
}

func TestOutageTimesOut(t *testing.T) {
	defer func(old time.Duration) { requestTimeout = old }(requestTimeout)
	requestTimeout = 50 * time.Millisecond
	bucket := storagetest.Bucket(t)
	storagetest.Flaky(bucket, 1)
	if _, err := New().List(t.Context(), bucket); !errors.Is(err, errRequestTimeout) {
		t.Errorf("error = %v", err)
	}
}

func writeFile(ctx context.Context, path string, data []byte) error {
	writer, err := New().Create(ctx, path)
	if err != nil {
		return err
	}
	return writer.WriteAndCommit(data)
}

func TestPanicInRemoveIsAnError(t *testing.T) {
	panicking := Backend{func() (*cloud.Client, error) { panic("injected") }}
	if err := backend.RemoveFiles(t.Context(), []string{"gs://bucket/file"}, panicking.Remove); err == nil || !strings.Contains(err.Error(), "gcs_test.go") {
		t.Errorf("error = %v, expected a stack trace", err)
	}
}
