package storage

import (
	"context"

	"termsift/internal/storage/gcs"
)

// WithBillingProject returns a context whose requests to requester-pays buckets are billed to projectID.
func WithBillingProject(ctx context.Context, projectID string) context.Context {
	return gcs.WithBillingProject(ctx, projectID)
}

// BillingProject returns the project ID that WithBillingProject set, or "".
func BillingProject(ctx context.Context) string { return gcs.BillingProject(ctx) }
