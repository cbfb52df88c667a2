// Package storagetest gives tests a fake Google Cloud Storage on loopback.
package storagetest

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/fsouza/fake-gcs-server/fakestorage"
)

var useHTTP2 bool

// EnableHTTP2 makes the fake serve HTTP/2 over TLS, as GCS does. Call it in TestMain.
// Only this process trusts the certificate.
func EnableHTTP2() { useHTTP2 = true }

// getFakeServer starts the fake on first use. It runs until the process exits, like the clients of package gcs.
var getFakeServer = sync.OnceValues(func() (*fakestorage.Server, error) {
	frontend := httptest.NewUnstartedServer(nil)
	address, scheme := frontend.Listener.Addr().String(), "http"
	if useHTTP2 {
		scheme = "https"
	}
	server, err := fakestorage.NewServerWithOptions(fakestorage.Options{
		NoListener: true, Scheme: scheme, PublicHost: address, ExternalURL: scheme + "://" + address,
	})
	if err != nil {
		return nil, err
	}
	frontend.Config.Handler = withProxies(withMetadataLock(server.HTTPHandler()))
	if frontend.EnableHTTP2 = useHTTP2; useHTTP2 {
		frontend.StartTLS()
		roots := x509.NewCertPool()
		roots.AddCert(frontend.Certificate())
		http.DefaultTransport.(*http.Transport).TLSClientConfig = &tls.Config{RootCAs: roots} // Google's clients clone it
		address = frontend.URL
	} else {
		frontend.Start()
	}
	// Without all four, Google's clients look for credentials at a metadata address.
	environment = map[string]string{
		"STORAGE_EMULATOR_HOST":          address,
		"GOOGLE_CLOUD_UNIVERSE_DOMAIN":   "googleapis.com",
		"GCE_METADATA_HOST":              httptest.NewServer(http.NotFoundHandler()).Listener.Addr().String(),
		"GOOGLE_APPLICATION_CREDENTIALS": "no-such-credentials.json",
	}
	for name, value := range environment {
		os.Setenv(name, value)
	}
	return server, nil
})

// withMetadataLock serializes a PATCH against other patches and reads: the fake shares object metadata without a lock.
// A read's response is sent after the lock is released, so that a slow client blocks no other request.
func withMetadataLock(next http.Handler) http.Handler {
	var lock sync.RWMutex
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.Method {
		case http.MethodPatch:
			lock.Lock()
			defer lock.Unlock()
		case http.MethodGet:
			response := httptest.NewRecorder()
			lock.RLock()
			next.ServeHTTP(response, r)
			lock.RUnlock()
			maps.Copy(w.Header(), response.Header())
			w.WriteHeader(response.Code)
			_, _ = response.Body.WriteTo(w) // the client may have disconnected
			return
		}
		next.ServeHTTP(w, r)
	})
}

var environment map[string]string

// Environment returns the variables that point clients at the fake, for a process that does not inherit them.
func Environment(t testing.TB) map[string]string {
	Bucket(t)
	return environment
}

var bucketCount atomic.Int64

// Bucket returns the path of a new, empty bucket. It points this process's Google clients
// at the fake, and those of child processes that inherit its environment.
func Bucket(t testing.TB) string {
	t.Helper()
	server, err := getFakeServer()
	if err != nil {
		t.Fatal(err)
	}
	name := fmt.Sprint("bucket-", bucketCount.Add(1))
	server.CreateBucketWithOpts(fakestorage.CreateBucketOpts{Name: name})
	return "gs://" + name
}

// Each runs test with an empty local directory, and then with an empty directory on the fake.
func Each(t *testing.T, test func(t *testing.T, directory string)) {
	t.Run("disk", func(t *testing.T) { test(t, t.TempDir()) })
	t.Run("gcs", func(t *testing.T) { test(t, Bucket(t)+"/directory") })
}

// proxies maps "/BUCKET/" to the handler that intercepts the bucket's requests.
var proxies sync.Map

// Proxy routes each request to the bucket of path through proxy, which may forward it to next.
func Proxy(path string, proxy func(w http.ResponseWriter, r *http.Request, next http.Handler)) {
	bucket, _, _ := strings.Cut(strings.TrimPrefix(path, "gs://"), "/")
	proxies.Store("/"+bucket+"/", proxy)
}

func withProxies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for bucket, proxy := range proxies.Range {
			if strings.Contains(r.URL.Path, bucket.(string)) {
				proxy.(func(http.ResponseWriter, *http.Request, http.Handler))(w, r, next)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

// Flaky fails one in meanInterval requests to bucket, in a seeded order: with a 429, a 503, or a connection
// dropped before or during the response. It returns the number of injected faults so far.
func Flaky(bucket string, meanInterval int) *atomic.Int64 {
	var faultCount atomic.Int64
	var lock sync.Mutex
	random := rand.New(rand.NewPCG(1, 1))
	Proxy(bucket, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		lock.Lock()
		isHealthy := random.IntN(meanInterval) != 0
		lock.Unlock()
		if isHealthy {
			next.ServeHTTP(w, r)
			return
		}
		switch fault := faultCount.Add(1) % 4; fault {
		case 0:
			w.WriteHeader(http.StatusTooManyRequests)
		case 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			dropConnection(w, r, next, fault == 3)
		}
	})
	return &faultCount
}

// dropConnection executes the request, and then drops the connection.
func dropConnection(w http.ResponseWriter, r *http.Request, next http.Handler, sendPartialResponse bool) {
	if r.URL.Query().Has("upload_id") { // the fake would append a repeated chunk, which GCS does not
		panic(http.ErrAbortHandler)
	}
	response := httptest.NewRecorder()
	next.ServeHTTP(response, r)
	if sendPartialResponse {
		maps.Copy(w.Header(), response.Header())
		w.WriteHeader(response.Code)
		_, _ = w.Write(response.Body.Bytes()[:response.Body.Len()/2])
		_ = http.NewResponseController(w).Flush()
	}
	panic(http.ErrAbortHandler)
}
