// Package panics converts a goroutine's panic into an error, so that it fails one task and not the process.
package panics

import (
	"fmt"
	"runtime/debug"
)

// Guard returns a function that calls task, and returns a panic as an error that includes the stack trace.
func Guard(task func() error) func() error {
	return func() (err error) {
		defer func() {
			if value := recover(); value != nil {
				err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
			}
		}()
		return task()
	}
}
