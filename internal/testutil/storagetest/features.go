package storagetest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"

	gcs "google.golang.org/api/storage/v1"
)

// OmitListedChecksums makes the bucket's listings omit CRC32C and MD5, as GCS does under customer-managed keys.
func OmitListedChecksums(bucket string) {
	Proxy(bucket, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != http.MethodGet || !strings.HasSuffix(r.URL.Path, "/o") {
			next.ServeHTTP(w, r)
			return
		}
		response := httptest.NewRecorder()
		next.ServeHTTP(response, r)
		var page gcs.Objects
		if err := json.Unmarshal(response.Body.Bytes(), &page); err != nil {
			panic(err)
		}
		for _, object := range page.Items {
			object.Crc32c, object.Md5Hash = "", ""
		}
		_ = json.NewEncoder(w).Encode(page) // the client may have disconnected
	})
}

// RequireBillingProject makes the bucket requester-pays: it rejects each request that is not billed to projectID.
// It returns the number of rejected requests so far.
func RequireBillingProject(bucket, projectID string) *atomic.Int64 {
	var rejectedCount atomic.Int64
	Proxy(bucket, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		query := r.URL.Query()
		// A resumable upload is billed as the request that started it.
		if query.Has("upload_id") || cmp.Or(query.Get("userProject"), r.Header.Get("X-Goog-User-Project")) == projectID {
			next.ServeHTTP(w, r)
			return
		}
		rejectedCount.Add(1)
		http.Error(w, `{"error":{"code":400,"message":"Bucket is a requester pays bucket but no user project provided."}}`, http.StatusBadRequest)
	})
	return &rejectedCount
}

// IsDownload reports whether r reads an object's content, and not its metadata or a listing.
func IsDownload(r *http.Request) bool {
	return r.Method == http.MethodGet && (!strings.HasPrefix(r.URL.Path, "/storage/v1/") || r.URL.Query().Get("alt") == "media")
}
