package mining

// Term is a row of a term list. Rows beyond the shortlist have no evidence:
// their Pages is 0 and their Termhood is unknown.
type Term struct {
	Rank         int64
	Term         string // the most frequent form in the text
	Key          string // the words' keys, joined by spaces
	Freq         int64
	Pages        int64
	CValue       float64
	CValueRank   int64
	Ambiguity    float64
	MCC          float64
	Termhood     Optional
	Variants     []string // the other forms, most frequent first
	Example      string
	Source       string
	Type         string   // TypeTerm or TypeName
	Confidence   Optional // the estimated probability that a glossary of the domain lists the row
	Headword     string   // the dictionary form
	Abbreviation string
	Definition   string // a sentence of the corpus
	Equivalent   string // in the other language. Only exports set it: it is no column of a term list
}

// The values of Term.Type.
const (
	TypeTerm = "term"
	TypeName = "name" // of a company, product, place, institution or person
)

// Equivalent is a row of a bilingual list: an English term or keyword, and its Chinese rendering.
type Equivalent struct {
	Rank                           int64
	English, Chinese               string
	Confidence                     float64
	Segments                       int64    // the aligned segments that contain both
	Alternatives                   []string // the other renderings, each with its count
	ExampleEnglish, ExampleChinese string
}

// Pair is a row of a collocation list.
type Pair struct {
	Rank      int64
	Head      string
	Dependent string
	Freq      int64
	WMI       float64
	Chi2      float64
	LLR       float64
	LogDice   float64
	Score     Optional // the value that orders the list
	Wording   string   // the most frequent wording in the text
	Example   string
	Source    string
	WebFreq   Optional
	WebWMI    Optional
	WebChi2   Optional
	POS       string // the head's most frequent tag, in a relation whose heads have several
}

// Optional is a number that may be unknown, which a table shows as an empty cell.
type Optional struct {
	Value float64
	Known bool
}

// Known returns value as a known number.
func Known(value float64) Optional { return Optional{value, true} }
