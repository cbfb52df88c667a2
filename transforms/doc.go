// Package transforms holds the job's Beam transforms, one a file. Each is thin: the work is in internal/.
//
// Rows never travel through Beam. A transform writes sorted rows to a work file, and emits elements that name
// blocks of that file, keyed by the task that reads them. Beam groups the elements, and the next transform runs
// one task for each key. Every task is idempotent, and may run twice at once: it reads only the blocks that
// its elements name, and writes under a new name, or the same bytes under the same name.
//
// No DoFn has more than two outputs. On Flink each output of a running task takes 512 network buffers,
// and a default task manager has 4,096. For the same reason the Plan is a work file, and not a side input.
package transforms
