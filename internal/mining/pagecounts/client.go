package pagecounts

import (
	"cmp"
	"context"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/time/rate"

	"termsift/internal/storage"
	"termsift/internal/text"
	"termsift/internal/text/terminal"
)

const (
	maxRetries       = 6
	requestTimeout   = 2 * time.Minute
	maxResponseBytes = 16 << 20
)

// initialBackoff doubles with each retry, unless the response has a Retry-After header.
var initialBackoff = time.Second

// client sends queries to one service, sequentially.
type client struct {
	Options
	service  *service
	address  string
	language string
	key      string
	limiter  *rate.Limiter
	http     *http.Client
}

func newClient(o Options, language string) *client {
	s, address := o.findService()
	return &client{
		Options: o, service: s, address: address, language: language, limiter: rate.NewLimiter(rate.Limit(o.Rate), 1),
		// A redirect would send the key to a host that the user did not name.
		http: &http.Client{Transport: o.newTransport(), Timeout: requestTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
	}
}

func (c *client) getField() string { return cmp.Or(c.Field, "text") }

// ReadKey returns the service's key, from KeyFile or else from this process's environment.
// It is empty if the service needs none.
func (o Options) ReadKey(ctx context.Context) (string, error) {
	s, _ := o.findService()
	if s == nil || s.keyVariable == "" {
		return "", nil
	}
	key := os.Getenv(s.keyVariable)
	if o.KeyFile != "" {
		content, err := storage.ReadFile(ctx, o.KeyFile)
		if err != nil { // not quoted: the path may be the key itself, given by mistake
			return "", errors.New("--web-key-file is not the path of a file that can be read")
		}
		if key, err = text.Decode(string(content)); err != nil {
			return "", fmt.Errorf("--web-key-file: %w", err)
		}
	}
	switch key = strings.TrimSpace(key); {
	case key == "" && (s.needsKey || o.KeyFile != ""):
		return "", fmt.Errorf("%s needs a key: set %s, or put it in a file and set --web-key-file", s.name, s.keyVariable)
	case strings.Contains(key, "\n"):
		return "", fmt.Errorf("the key of %s must be one line, with nothing else", s.name)
	}
	return key, nil
}

// fetchCount returns the number of pages that contain any of the phrases.
func (c *client) fetchCount(ctx context.Context, phrases []string) (count int64, err error) {
	request, err := c.service.newRequest(c, phrases)
	if err != nil {
		return 0, c.redact(err)
	}
	retrying := retryablehttp.Client{
		HTTPClient: c.http, RetryMax: maxRetries, RetryWaitMin: initialBackoff, RetryWaitMax: time.Minute,
		Backoff:      retryablehttp.DefaultBackoff,
		PrepareRetry: func(*http.Request) error { return c.limiter.Wait(ctx) },
		ErrorHandler: func(_ *http.Response, err error, _ int) (*http.Response, error) { return nil, err },
		// Only the body distinguishes throttling from an exhausted quota, so the response is parsed here.
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			if err != nil {
				return retryablehttp.DefaultRetryPolicy(ctx, nil, err)
			}
			defer response.Body.Close()
			body, err := io.ReadAll(io.LimitReader(response.Body, maxResponseBytes))
			if err != nil {
				return true, err
			}
			count, err = c.service.parseResponse(response.StatusCode, body)
			return errors.Is(err, errBusy), err
		},
	}
	if err := c.limiter.Wait(ctx); err != nil {
		return 0, err
	}
	_, err = retrying.Do(request.WithContext(ctx)) //nolint:bodyclose // CheckRetry has closed it
	if _, isUntrusted := errors.AsType[x509.UnknownAuthorityError](err); isUntrusted {
		return 0, fmt.Errorf("%w; pass the authority's certificate as --web-ca-file", c.redact(err))
	} else if errors.Is(err, errHourlyLimit) {
		return 0, errHourlyLimit
	} else if err != nil && !errors.Is(err, errPartial) {
		return 0, cmp.Or(ctx.Err(), c.redact(err))
	}
	return max(count, Unknown), err
}

// redact returns err with every encoding of the key removed, even if the service echoed it.
func (c *client) redact(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // without the URL and its query
	}
	message := err.Error()
	_, password, _ := strings.Cut(c.key, ":")
	for _, secret := range []string{base64.StdEncoding.EncodeToString([]byte(c.key)), url.QueryEscape(c.key), c.key, password} {
		if secret != "" {
			message = strings.ReplaceAll(message, secret, "[key]")
		}
	}
	return errors.New(terminal.Truncate(message, 400))
}
