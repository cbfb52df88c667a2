package shuffle

import (
	"context"
	"encoding/json"
	"fmt"

	"termsift/internal/storage"
)

// WriteFooter ends the file with a value that describes it, for Load to read.
func (f *File) WriteFooter(value any) error {
	data, err := json.Marshal(value)
	f.writeFrame(data, snappy)
	return err
}

// Save writes a work file that holds only value.
func Save(ctx context.Context, path string, value any) error {
	return WriteFile(ctx, path, func(file *File) error { return file.WriteFooter(value) })
}

// Load verifies every frame of the file at path, and decodes its footer into value.
func Load(ctx context.Context, path string, value any) error {
	info, err := storage.Stat(ctx, path)
	if err != nil {
		return err
	}
	return LoadFile(ctx, info, value)
}

// LoadFile is Load for a file whose size is known, which saves a request on GCS.
func LoadFile(ctx context.Context, info storage.FileInfo, value any) error {
	lastFrame, err := Block{info.Path, 0, info.Size}.forEachFrame(ctx, (*frameReader).readCompressedFrame)
	if err != nil {
		return err
	}
	if len(lastFrame) == 0 {
		return fmt.Errorf("%s: %w", info.Path, ErrCorrupt)
	}
	if data, err := decompress(nil, lastFrame); err != nil || json.Unmarshal(data, value) != nil {
		return fmt.Errorf("%s: %w", info.Path, ErrCorrupt) // truncated at a frame boundary
	}
	return nil
}
