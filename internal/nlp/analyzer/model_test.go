package analyzer

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBuiltInModelSizeLimit(t *testing.T) {
	if size := len(readBuiltInModel(t, "zh")) + len(readBuiltInModel(t, "en")); size > 30e6 {
		t.Errorf("the models take %d bytes", size)
	}
}

func TestModelRoundTrip(t *testing.T) {
	if data, err := loadBuiltInModel(t, "en").MarshalBinary(); err != nil || !bytes.Equal(data, readBuiltInModel(t, "en")) {
		t.Errorf("actual %d bytes for %d, and the error %v", len(data), len(readBuiltInModel(t, "en")), err)
	}
}

func TestCorruptModelsAreRejected(t *testing.T) {
	corruptByte := func(offset int) []byte {
		data := slices.Clone(readBuiltInModel(t, "en"))
		data[offset]++
		return data
	}
	for expected, files := range map[string][][]byte{
		"not a model": {nil, readBuiltInModel(t, "en")[:20], corruptByte(0)},
		"has format":  {corruptByte(len(magic))},
		"corrupt":     {readBuiltInModel(t, "en")[:len(readBuiltInModel(t, "en"))-1], corruptByte(len(readBuiltInModel(t, "en")) / 2)},
	} {
		for _, data := range files {
			if _, err := ReadModel(data); err == nil || !strings.Contains(err.Error(), expected) {
				t.Errorf("actual %v, expected %q", err, expected)
			}
		}
	}
}

func TestShortWordFingerprintsAreUnique(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("\x00\x01\x02a汽")), 1, -1, maxInlineBytes)
	seen := map[fingerprint]string{}
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(word, 30, 30).Draw(t, "words") {
			actual := computeFingerprint(text, 0, len(text))
			if inContext := computeFingerprint("a "+text+" and some more text", 2, 2+len(text)); inContext != actual {
				t.Fatalf("%q has the fingerprint %x alone and %x in a text", text, actual, inContext)
			}
			if other, ok := seen[actual]; ok && other != text {
				t.Fatalf("%q and %q share a fingerprint", text, other)
			}
			seen[actual] = text
		}
	})
}
