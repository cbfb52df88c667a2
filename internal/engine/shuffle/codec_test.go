package shuffle

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestCodecsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{0, 1, minHuffmanBytes, 10_000, 300_000} {
		for _, alphabetSize := range []int{1, 2, 30, 256} {
			data := make([]byte, size)
			for i := range data {
				data[i] = byte(random.IntN(alphabetSize))
			}
			for _, c := range []codec{uncompressed, snappy, huffman} {
				encoded := compress(nil, data, c)
				if actual, err := decompress([]byte("a"), encoded); err != nil || !bytes.Equal(actual[1:], data) || actual[0] != 'a' {
					t.Errorf("codec %d changed %d bytes of %d values; error %v", c, size, alphabetSize, err)
				}
				if c == huffman && size == 10_000 && alphabetSize == 30 && len(encoded) > size*2/3 {
					t.Errorf("%d bytes of five bits take %d", size, len(encoded))
				}
			}
		}
	}
}
