package transforms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"termsift/internal/corpus"
	"termsift/internal/mining"
	"termsift/internal/mining/candidate"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/pagecounts"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/labels"
	"termsift/internal/storage"
)

// AutoLanguage is the value of Config.Language that detects the language from the corpus.
const AutoLanguage = "auto"

// Config is a run's configuration: the one type that the launcher and the workers share. Errors name each field by its flag.
type Config struct {
	Inputs []string // files, directories, globs and @lists, each with an optional DOMAIN= prefix
	Out    string
	mining.Parameters
	Input       corpus.Options
	CustomModel []byte // the content of a model file, in place of an embedded model
	Dictionary  []byte // the content of a file of words to keep whole
	Excluded    labels.TermSet
	PageCounts  pagecounts.Options // the source of the Web fields of Parameters

	MaxBad    float64 // the share of malformed records above which the run fails
	MaxShrink float64 // the share of its pages that a domain may lose between runs
	// AlwaysCheckShrink applies MaxShrink to a new corpus too, such as a directory that is named by its date.
	AlwaysCheckShrink bool
	Keep              int // the number of published runs to retain; 0 is all

	// No table depends on these. 0 selects each default.
	Threads   int   // of each process
	Memory    int64 // of each process
	ShardSize int64
}

// DefaultConfig returns the default settings, which lack only Inputs and Out.
func DefaultConfig() Config {
	return Config{
		Parameters: mining.Parameters{
			Language: AutoLanguage, Rank: lists.TermOrders[0], Measure: lists.PairOrders[0],
			Pattern: candidate.Standard, MinWords: 2, MaxWords: 6, Top: 10_000,
		},
		MaxBad: corpus.DefaultMaxBad, MaxShrink: 0.2,
	}
}

// Choices has the allowed values of each enumerated setting, by flag.
var Choices = map[string][]string{
	"lang":    slices.Concat([]string{AutoLanguage}, langregistry.ListCodes(), []string{BilingualLanguage}),
	"only":    {"terms", "collocations"},
	"rank":    lists.TermOrders,
	"measure": lists.PairOrders,
	"pattern": {candidate.Standard, candidate.Paper},
}

// IsBilingual reports whether Language lists both built-in languages, in either order.
func (c Config) IsBilingual() bool {
	codes := strings.FieldsFunc(c.Language, func(r rune) bool { return strings.ContainsRune(",， ", r) })
	slices.Sort(codes)
	return slices.Equal(codes, BilingualCodes)
}

// Validate returns an error for the first invalid field.
func (c Config) Validate() error {
	checks := []error{
		require(len(c.Inputs) > 0, "name a corpus: a file, a directory or a glob"),
		require(c.Out != "", "--out must name a directory for the results"),
		storage.CheckScheme(c.Out),
		requireChoice("rank", c.Rank),
		requireChoice("measure", c.Measure),
		requireChoice("pattern", c.Pattern),
		require(c.MinWords >= 1, "--min-words must be at least 1"),
		require(c.MaxWords <= candidate.MaxTermWords, fmt.Sprint("--max-words must be at most ", candidate.MaxTermWords)),
		require(c.MinWords <= c.MaxWords, fmt.Sprintf("--min-words %d is above --max-words %d", c.MinWords, c.MaxWords)),
		require(c.MaxSentenceWords == 0 || c.MinSentenceWords <= c.MaxSentenceWords, "--min-sentence-words is above --max-sentence-words"),
		requireNonNegative("min-freq", c.MinFreq),
		requireNonNegative("min-pair-freq", c.MinPairFreq),
		requireNonNegative("min-sentence-words", c.MinSentenceWords),
		requireNonNegative("max-sentence-words", c.MaxSentenceWords),
		requireNonNegative("top", c.Top),
		requireNonNegative("keep", c.Keep),
		requireNonNegative("threads", c.Threads),
		c.Input.Validate(),
	}
	if c.Relations != "" {
		normalized, err := relations.NormalizeList(c.Relations)
		checks = append(checks, err, require(normalized == c.Relations, fmt.Sprintf("--relations %q must be written %q", c.Relations, normalized)))
	}
	if c.Only != "" {
		checks = append(checks, requireChoice("only", c.Only))
	}
	if c.CustomModel == nil && !c.IsBilingual() {
		checks = append(checks, requireChoice("lang", c.Language))
	}
	return cmp.Or(checks...)
}

func require(ok bool, message string) error {
	if ok {
		return nil
	}
	return errors.New(message)
}

func requireChoice(flag, value string) error {
	return require(slices.Contains(Choices[flag], value), fmt.Sprintf("--%s %q is none of %s", flag, value, strings.Join(Choices[flag], ", ")))
}

func requireNonNegative[N int | int64](flag string, n N) error {
	return require(n >= 0, "--"+flag+" must not be negative")
}
