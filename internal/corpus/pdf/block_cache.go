package pdf

import (
	"errors"
	"io"
)

const (
	blockBytes    = 1 << 20
	maxBlockCount = 64
)

// blockCache is an io.ReaderAt that turns PDFium's small scattered reads into few storage requests.
type blockCache struct {
	content     *io.SectionReader
	blocks      map[int64][]byte
	servedBytes int64
}

func (c *blockCache) ReadAt(buffer []byte, offset int64) (count int, err error) {
	for count < len(buffer) {
		if offset >= c.content.Size() {
			return count, io.EOF
		}
		start := offset - offset%blockBytes
		block, isCached := c.blocks[start]
		if !isCached {
			block = make([]byte, min(blockBytes, c.content.Size()-start))
			if _, err := c.content.ReadAt(block, start); err != nil && !errors.Is(err, io.EOF) {
				return count, err
			}
			if len(c.blocks) == maxBlockCount {
				clear(c.blocks)
			}
			c.blocks[start] = block
		}
		copied := copy(buffer[count:], block[offset-start:])
		count, offset, c.servedBytes = count+copied, offset+int64(copied), c.servedBytes+int64(copied)
	}
	return count, nil
}
