// Package gcs is the storage backend for Google Cloud Storage.
package gcs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"time"

	cloud "cloud.google.com/go/storage"
	"github.com/bmatcuk/doublestar/v4"
	"github.com/googleapis/gax-go/v2"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/iterator"

	"termsift/internal/storage/backend"
)

// Scheme is the URL scheme of GCS paths.
const Scheme = "gs"

const urlPrefix = Scheme + "://"

// requestTimeout limits one request, retries included. By default the client retries indefinitely.
var requestTimeout = 3 * time.Minute

// updateBackoff gives the random delays between the attempts of a compare-and-swap.
var updateBackoff = gax.Backoff{Initial: 250 * time.Millisecond, Max: 8 * time.Second}

// sleep is a variable so that tests can record the delays.
var sleep = gax.Sleep

// uploadChunkBytes is the buffer size of an upload, and the most that a failed request resends.
const uploadChunkBytes = 4 << 20

// Backend implements backend.Backend for Google Cloud Storage. A directory is a common prefix of object names.
type Backend struct{ getClient clientSource }

// New returns the backend. It looks up credentials on first use.
func New() Backend { return Backend{defaultClient} }

// OpenBounded is Open with a receive buffer of at most BoundedBufferSize bytes.
func (Backend) OpenBounded(ctx context.Context, file backend.FileInfo, offset, length int64) (io.ReadCloser, error) {
	return Backend{boundedClient}.Open(ctx, file, offset, length)
}

// Sync does nothing: a committed object is already durable.
func (Backend) Sync(string) error { return nil }

// operation is one storage operation on a path, which may take several requests.
type operation struct {
	op, path, name string
	ctx            context.Context
	cancel         context.CancelCauseFunc
	bucket         *cloud.BucketHandle
}

// startOperation runs the first request of an operation. On success, the caller must cancel the operation when done.
func (g Backend) startOperation(ctx context.Context, op, path string, firstRequest func(*operation) error) (*operation, error) {
	c := &operation{op: op, path: path}
	c.ctx, c.cancel = context.WithCancelCause(ctx)
	err := c.runRequest(func() error {
		client, err := g.getClient()
		if err != nil {
			return err
		}
		bucket, name, _ := strings.Cut(strings.TrimPrefix(path, urlPrefix), "/")
		c.bucket, c.name = client.Bucket(bucket).UserProject(BillingProject(ctx)), name
		return firstRequest(c)
	})
	if err != nil {
		c.cancel(nil)
	}
	return c, err
}

// runOperation runs an operation that consists of one request.
func (g Backend) runOperation(ctx context.Context, op, path string, request func(*operation) error) error {
	c, err := g.startOperation(ctx, op, path, request)
	c.cancel(nil)
	return err
}

var errRequestTimeout = errors.New("request to Google Cloud Storage timed out")

// runRequest runs request, cancels the operation after requestTimeout, and converts the error to an fs.PathError.
func (c *operation) runRequest(request func() error) error {
	defer time.AfterFunc(requestTimeout, func() { c.cancel(errRequestTimeout) }).Stop()
	err := request()
	switch {
	case err == nil || err == io.EOF: //nolint:errorlint // io.EOF is never wrapped
		return err
	case errors.Is(err, cloud.ErrObjectNotExist), errors.Is(err, cloud.ErrBucketNotExist):
		err = fs.ErrNotExist
	case errors.Is(context.Cause(c.ctx), errRequestTimeout):
		err = fmt.Errorf("%w: %w", errRequestTimeout, err)
	case hasStatus(err, http.StatusBadRequest) && strings.Contains(strings.ToLower(err.Error()), "requester pays"):
		err = fmt.Errorf("%w; set --billing-project to the project that pays for the requests", err)
	}
	return &fs.PathError{Op: c.op, Path: c.path, Err: err}
}

func (c *operation) object() *cloud.ObjectHandle { return c.bucket.Object(c.name) }

func (c *operation) directoryPrefix() string {
	if c.name == "" {
		return ""
	}
	return strings.TrimSuffix(c.name, "/") + "/"
}

func newFileInfo(o *cloud.ObjectAttrs) backend.FileInfo {
	return backend.FileInfo{
		Path: urlPrefix + o.Bucket + "/" + o.Name, Size: o.Size, Modified: o.Updated,
		Generation: o.Generation, ContentID: formatContentID(o),
	}
}

// formatContentID identifies an object's content by its size and checksums. A listing has no checksums
// for an object under a customer-managed key; the generation, which is unique for one name, replaces them.
func formatContentID(o *cloud.ObjectAttrs) string {
	if o.CRC32C == 0 && len(o.MD5) == 0 {
		return fmt.Sprintf("%d %s/%s#%d", o.Size, o.Bucket, o.Name, o.Generation)
	}
	return fmt.Sprintf("%d %08x%x", o.Size, o.CRC32C, o.MD5)
}

// Stat implements backend.Backend.
func (g Backend) Stat(ctx context.Context, path string) (file backend.FileInfo, err error) {
	err = g.runOperation(ctx, "stat", path, func(c *operation) error {
		if c.name != c.directoryPrefix() {
			if o, err := c.object().Attrs(c.ctx); err == nil {
				file = newFileInfo(o)
				return nil
			} else if !errors.Is(err, cloud.ErrObjectNotExist) {
				return err
			}
		}
		objects := c.bucket.Objects(c.ctx, &cloud.Query{Prefix: c.directoryPrefix()})
		objects.PageInfo().MaxSize = 1
		switch _, err := objects.Next(); {
		case err == nil:
			return backend.ErrIsDirectory
		case errors.Is(err, iterator.Done):
			return fs.ErrNotExist
		default:
			return err
		}
	})
	return file, err
}

// listByPrefix returns the objects below directory whose relative names start with namePrefix.
func (g Backend) listByPrefix(ctx context.Context, directory, namePrefix string) (files []backend.FileInfo, err error) {
	var objects *cloud.ObjectIterator
	c, err := g.startOperation(ctx, "list", directory, func(c *operation) error {
		query := &cloud.Query{Prefix: c.directoryPrefix() + namePrefix}
		err := query.SetAttrSelection([]string{"Bucket", "Name", "Size", "Updated", "Generation", "CRC32C", "MD5"})
		objects = c.bucket.Objects(c.ctx, query)
		return err
	})
	defer c.cancel(nil)
	for err == nil {
		err = c.runRequest(func() error {
			o, err := objects.Next()
			if err == nil && !strings.HasSuffix(o.Name, "/") { // the Cloud Console's directory placeholder
				files = append(files, newFileInfo(o))
			}
			return err
		})
	}
	if errors.Is(err, iterator.Done) {
		return files, nil
	}
	return nil, err
}

// List implements backend.Backend.
func (g Backend) List(ctx context.Context, directory string) ([]backend.FileInfo, error) {
	files, err := g.listByPrefix(ctx, directory, "")
	if err == nil && len(files) == 0 {
		err = &fs.PathError{Op: "list", Path: directory, Err: fs.ErrNotExist}
	}
	return files, err
}

// Glob implements backend.Backend.
func (g Backend) Glob(ctx context.Context, pattern string) ([]backend.FileInfo, error) {
	literal := pattern[:strings.IndexAny(pattern+"*", `*?[{\`)]
	slash := strings.LastIndex(literal, "/")
	if slash < len(urlPrefix) || !doublestar.ValidatePattern(pattern) {
		return nil, &fs.PathError{Op: "glob", Path: pattern, Err: doublestar.ErrBadPattern}
	}
	files, err := g.listByPrefix(ctx, literal[:slash], literal[slash+1:])
	var matches []backend.FileInfo
	for _, file := range files {
		if doublestar.MatchUnvalidated(pattern, file.Path) {
			matches = append(matches, file)
		}
	}
	return matches, err
}

// download reads an object. Each Read has its own timeout.
type download struct {
	*operation
	reader *cloud.Reader
}

func (s *download) Read(p []byte) (n int, err error) {
	err = s.runRequest(func() error { n, err = s.reader.Read(p); return err })
	return n, err
}

func (s *download) Close() error {
	defer s.cancel(nil)
	return s.reader.Close()
}

// Open implements backend.Backend.
func (g Backend) Open(ctx context.Context, file backend.FileInfo, offset, length int64) (_ io.ReadCloser, err error) {
	if length == 0 {
		return http.NoBody, nil
	}
	s := &download{}
	s.operation, err = g.startOperation(ctx, "read", file.Path, func(c *operation) (err error) {
		// The stored bytes are what Size counts, even under "Content-Encoding: gzip".
		object := c.object().ReadCompressed(true)
		if file.Generation != 0 {
			object = object.Generation(file.Generation)
		}
		s.reader, err = object.NewRangeReader(c.ctx, offset, length)
		return err
	})
	if hasStatus(err, http.StatusRequestedRangeNotSatisfiable) { // offset is past the end, which is not an error for a local file either
		return http.NoBody, nil
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func hasStatus(err error, code int) bool {
	apiError, ok := errors.AsType[*googleapi.Error](err)
	return ok && apiError.Code == code
}

// upload writes an object. Each Write has its own timeout.
type upload struct {
	*operation
	writer   *cloud.Writer
	checksum hash.Hash32
}

func (s *upload) Write(p []byte) (n int, err error) {
	err = s.runRequest(func() error { n, err = io.MultiWriter(s.writer, s.checksum).Write(p); return err })
	return n, err
}

func (s *upload) commit() error {
	defer s.cancel(nil)
	return s.runRequest(func() error {
		err := s.writer.Close()
		if cloud.ShouldRetry(err) { // the client fails on a truncated final response, although the object is stored
			if o, statErr := s.object().Attrs(s.ctx); statErr == nil && o.CRC32C == s.checksum.Sum32() {
				return nil
			}
		}
		return err
	})
}

// Create implements backend.Backend.
func (g Backend) Create(ctx context.Context, path string) (*backend.Writer, error) {
	return g.startUpload(ctx, path, nil)
}

func (g Backend) startUpload(ctx context.Context, path string, conditions *cloud.Conditions) (_ *backend.Writer, err error) {
	s := &upload{checksum: crc32.New(crc32.MakeTable(crc32.Castagnoli))}
	s.operation, err = g.startOperation(ctx, "write", path, func(c *operation) error {
		object := c.object()
		if conditions != nil {
			object = object.If(*conditions)
		}
		s.writer = object.NewWriter(c.ctx)
		s.writer.ChunkSize, s.writer.ChunkRetryDeadline = uploadChunkBytes, requestTimeout
		// Any object may be replaced, and by default GCS serves a public one from a cache for an hour.
		s.writer.CacheControl = "no-store"
		return nil
	})
	if err != nil {
		return nil, err
	}
	return backend.NewWriter(s, s.commit, func() { s.cancel(nil) }), nil
}

// Update writes with the precondition that the object still has the generation that was read.
// After a conflict it backs off, since GCS accepts about one write per second to an object.
func (g Backend) Update(ctx context.Context, path string, change func([]byte) ([]byte, error)) error {
	backoff, deadline := updateBackoff, time.Now().Add(requestTimeout)
	for {
		var old []byte
		conditions := cloud.Conditions{DoesNotExist: true}
		err := g.runOperation(ctx, "read", path, func(c *operation) error {
			r, err := c.object().NewReader(c.ctx)
			if err != nil {
				return err
			}
			defer r.Close()
			conditions = cloud.Conditions{GenerationMatch: r.Attrs.Generation}
			old, err = io.ReadAll(r)
			return err
		})
		if backend.IgnoreNotExist(err) != nil {
			return err
		}
		data, err := change(old)
		if err != nil || bytes.Equal(data, old) {
			return err
		}
		w, err := g.startUpload(ctx, path, &conditions)
		if err == nil {
			err = w.WriteAndCommit(data)
		}
		if !hasStatus(err, http.StatusPreconditionFailed) || time.Now().After(deadline) {
			return err
		}
		if err := sleep(ctx, backoff.Pause()); err != nil {
			return err
		}
	}
}

// Touch implements backend.Backend.
func (g Backend) Touch(ctx context.Context, path string) (file backend.FileInfo, err error) {
	err = g.runOperation(ctx, "touch", path, func(c *operation) error {
		metadata := map[string]string{"used": time.Now().UTC().Format(time.RFC3339Nano)}
		o, err := c.object().Update(c.ctx, cloud.ObjectAttrsToUpdate{Metadata: metadata})
		if err == nil {
			file = newFileInfo(o)
		}
		return err
	})
	return file, err
}

// Remove implements backend.Backend.
func (g Backend) Remove(ctx context.Context, path string) error {
	return g.runOperation(ctx, "remove", path, func(c *operation) error { return c.object().Delete(c.ctx) })
}

// RemoveAll implements backend.Backend.
func (g Backend) RemoveAll(ctx context.Context, directory string) error {
	files, err := g.listByPrefix(ctx, directory, "")
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	return errors.Join(err, backend.RemoveFiles(ctx, paths, g.Remove))
}
