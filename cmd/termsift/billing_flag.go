package main

import (
	"context"

	"github.com/spf13/cobra"

	"termsift/internal/storage"
)

// addBillingFlag adds --billing-project to all commands, and returns a context that holds its value.
func addBillingFlag(ctx context.Context, root *cobra.Command) context.Context {
	const name = "billing-project"
	flags := root.PersistentFlags()
	projectID := flags.String(name, "", "bill gs:// requests to `PROJECT`, as a requester-pays bucket requires")
	_ = flags.SetAnnotation(name, groupKey, []string{"Google Cloud Storage"}) // the flag exists
	return billingContext{ctx, projectID}
}

// billingContext reads the flag at each lookup, because --config can set it after the command has started.
type billingContext struct {
	context.Context
	projectID *string
}

func (c billingContext) Value(key any) any {
	return storage.WithBillingProject(c.Context, *c.projectID).Value(key)
}
