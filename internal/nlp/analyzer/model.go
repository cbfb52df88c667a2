package analyzer

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"unsafe"

	"github.com/zeebo/xxh3"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer/neuralnet"
	"termsift/internal/nlp/tokenizer"
)

const (
	// modelFormat must change with the file layout, and with the feature templates that the weights depend on.
	// Format 1 is format 2 without the shortcuts.
	modelFormat = 2
	// rulesVersion must change whenever the same model could analyze some text differently.
	rulesVersion = 3
)

// Model holds the trained parameters for one language. It is safe for concurrent use.
type Model struct {
	header
	lexicon          lexicon
	folded           []uint16                // by character: its normalized form
	characters       []uint16                // by folded character: its rank
	allowedTags      []uint64                // by word rank: the allowed tags, or 0 for no restriction
	boundaryRules    []boundaryRule          // by word rank
	characterEntries [rankedCharacters]entry // lexicon entries by character rank; not serialized
	foldedWithRanks  []uint32                // by character: its folded form << 16 | the rank of that; not serialized
	compounds        *compoundList           // see SetCompounds; not serialized
	corrections      Corrections             // not serialized

	segmenter, tagger, parser neuralnet.Network
	shortcuts                 shortcuts

	checksum uint64
}

// header is the part of a model that is stored as JSON.
type header struct {
	Code      string // language code
	Unspaced  bool   // the language is written without spaces
	Spelling  spelling
	Lemmas    lemmas
	Relations [2][nlp.TagCount]neuralnet.Classes // by arc direction and dependent tag: the allowed relations
	Widths    [3]int                             // hidden layer size of each network
}

// Language returns the code that the model was trained under, such as "zh".
func (m *Model) Language() string { return m.Code }

// ID differs between any two models, or versions of this package, that could analyze a text differently.
func (m *Model) ID() string { return fmt.Sprintf("%s-%d-%016x", m.Code, rulesVersion, m.checksum) }

func (m *Model) newScanner(text string) tokenizer.Scanner {
	return tokenizer.Scanner{Text: text, Unspaced: m.Unspaced, Abbreviations: m.Spelling.Abbreviations}
}

// A model file consists of the magic string, the format version and the checksum of the remainder, followed by the
// header and each table, each prefixed with its length in bytes. Integers are 64-bit little-endian.
const magic = "termsift model\x00\x00"

var byteOrder = binary.LittleEndian

// listTables returns codecs for the tables of a format, in file order.
func (m *Model) listTables(format uint64) []tableCodec {
	tables := []tableCodec{newTableCodec((*[]uint64)(&m.lexicon)), newTableCodec(&m.folded), newTableCodec(&m.characters), newTableCodec(&m.allowedTags), newTableCodec(&m.boundaryRules)}
	for _, n := range m.listNetworks() {
		tables = append(tables, newTableCodec(&n.Inputs), newTableCodec(&n.Outputs))
	}
	if s := &m.shortcuts; format >= 2 {
		tables = append(tables, newTableCodec(&s.gapBands), newTableCodec(&s.wordClasses), newTableCodec(&s.gaps), newTableCodec(&s.tags), newTableCodec(&s.moves))
	}
	return tables
}

func (m *Model) listNetworks() [3]*neuralnet.Network {
	return [...]*neuralnet.Network{&m.segmenter, &m.tagger, &m.parser}
}

type tableCodec struct {
	encode func() ([]byte, error)
	decode func([]byte, *arena) error
}

func newTableCodec[T any](values *[]T) tableCodec {
	return tableCodec{
		encode: func() ([]byte, error) { return binary.Append(nil, byteOrder, *values) },
		decode: func(data []byte, memory *arena) error {
			*values = allocateTable[T](memory, len(data)/int(unsafe.Sizeof(*new(T))))
			_, err := binary.Decode(data, byteOrder, *values)
			return err
		},
	}
}

// MarshalBinary serializes the model.
func (m *Model) MarshalBinary() ([]byte, error) {
	text, err := json.Marshal(m.header)
	if err != nil {
		return nil, err
	}
	body := append(byteOrder.AppendUint64(nil, uint64(len(text))), text...)
	for _, t := range m.listTables(modelFormat) {
		data, err := t.encode()
		if err != nil {
			return nil, err
		}
		body = append(byteOrder.AppendUint64(body, uint64(len(data))), data...)
	}
	return append(byteOrder.AppendUint64(byteOrder.AppendUint64([]byte(magic), modelFormat), xxh3.Hash(body)), body...), nil
}

var errCorrupt = errors.New("the model is corrupt or truncated; copy it or train it again")

// ReadModel deserializes a model file. It keeps no reference to data.
func ReadModel(data []byte) (*Model, error) {
	data, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok || len(data) < 16 {
		return nil, errors.New("this is not a model; 'termsift train' makes one")
	}
	format := byteOrder.Uint64(data)
	if format < 1 || format > modelFormat {
		return nil, fmt.Errorf("the model has format %d and this termsift reads up to format %d; use a newer termsift", format, modelFormat)
	}
	m := &Model{checksum: byteOrder.Uint64(data[8:])}
	if data = data[16:]; xxh3.Hash(data) != m.checksum {
		return nil, errCorrupt
	}
	headerCodec := tableCodec{decode: func(text []byte, _ *arena) error { return json.Unmarshal(text, &m.header) }}
	tables := append([]tableCodec{headerCodec}, m.listTables(format)...)
	memory := arena(makeTable[byte](len(data) + len(tables)*cacheLineBytes))
	for _, t := range tables {
		if len(data) < 8 || byteOrder.Uint64(data) > uint64(len(data)-8) {
			return nil, errCorrupt
		}
		end := 8 + byteOrder.Uint64(data)
		if t.decode(data[8:end], &memory) != nil {
			return nil, errCorrupt
		}
		data = data[end:]
	}
	for i, n := range m.listNetworks() {
		if n.Width = m.Widths[i]; n.Width <= 0 || n.Width%neuralnet.Block != 0 || n.Width > len(neuralnet.Hidden{}) {
			return nil, errCorrupt
		}
	}
	if len(m.lexicon) == 0 || len(m.allowedTags) != rankedWords || len(m.boundaryRules) != rankedWords || !m.shortcuts.allocateMissing() {
		return nil, errCorrupt
	}
	m.indexCharacters()
	return m, nil
}
