package gcs

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"sync"
	"time"

	cloud "cloud.google.com/go/storage"
	"github.com/googleapis/gax-go/v2"
	"google.golang.org/api/option"
	"google.golang.org/api/option/internaloption"
	htransport "google.golang.org/api/transport/http"
)

// BoundedBufferSize is the HTTP/2 flow-control window of a stream from OpenBounded. Go's default is 4 MiB.
const BoundedBufferSize = 128 << 10

// clientSource returns a GCS client. It creates the client on first use, since that looks up credentials.
type clientSource func() (*cloud.Client, error)

// A stream's throughput is at most one window per round trip, so only OpenBounded uses the small window.
var (
	defaultClient clientSource = sync.OnceValues(func() (*cloud.Client, error) { return newClient() })
	boundedClient clientSource = sync.OnceValues(newBoundedClient)
)

func newClient(options ...option.ClientOption) (*cloud.Client, error) {
	client, err := cloud.NewClient(context.Background(), options...)
	if err != nil {
		return nil, wrapCredentialsError(err)
	}
	// Every write replaces an entire object, so it is idempotent.
	client.SetRetry(cloud.WithPolicy(cloud.RetryAlways), cloud.WithBackoff(gax.Backoff{Initial: 100 * time.Millisecond}))
	return client, nil
}

func newBoundedClient() (*cloud.Client, error) {
	base := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true}
	if standard, ok := http.DefaultTransport.(*http.Transport); ok {
		base = standard.Clone()
	}
	base.MaxIdleConnsPerHost = base.MaxIdleConns
	base.HTTP2 = &http.HTTP2Config{MaxReceiveBufferPerStream: BoundedBufferSize, SendPingTimeout: 30 * time.Second}
	// cloud.NewClient does not authenticate an HTTP client that it is given. These are its default options.
	options := []option.ClientOption{
		option.WithScopes(cloud.ScopeFullControl, "https://www.googleapis.com/auth/cloud-platform"),
		internaloption.EnableNewAuthLibrary(),
	}
	if os.Getenv("STORAGE_EMULATOR_HOST") != "" {
		options = []option.ClientOption{option.WithoutAuthentication()}
	}
	transport, err := htransport.NewTransport(context.Background(), base, options...)
	if err != nil {
		return nil, wrapCredentialsError(err)
	}
	return newClient(option.WithHTTPClient(&http.Client{Transport: transport}))
}

func wrapCredentialsError(err error) error {
	return fmt.Errorf("%w; try 'gcloud auth application-default login'", err)
}

type billingProjectKey struct{}

// WithBillingProject returns a context whose GCS requests are billed to projectID, as a requester-pays bucket requires.
// With an empty projectID they are billed to the bucket's own project.
func WithBillingProject(ctx context.Context, projectID string) context.Context {
	return context.WithValue(ctx, billingProjectKey{}, projectID)
}

// BillingProject returns the project ID that WithBillingProject set, or "".
func BillingProject(ctx context.Context) string {
	projectID, _ := ctx.Value(billingProjectKey{}).(string)
	return projectID
}
