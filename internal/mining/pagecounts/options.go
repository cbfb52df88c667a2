package pagecounts

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"termsift/internal/nlp/langregistry"
)

// Options configure the source of page counts. They contain no secret, so they can be serialized in the job graph.
type Options struct {
	// Sources are a crawl's files, or one service as NAME or NAME:URL. Without any, there are no page counts.
	Sources []string
	Top     int     // how many candidates of each relation are counted; 0 means the source's default
	Words   int64   // the size of the service's collection; 0 queries the service
	Budget  int     // the maximum number of queries per run; 0 means the service's default
	Rate    float64 // the maximum number of requests per second; 0 means the service's default
	Field   string  // the text's field in a crawl or a search index; empty means the default
	Index   string  // infini-gram's index; its largest when empty
	KeyFile string  // holds the service's key, which otherwise comes from the environment
	CAFile  string  // holds the certificates of the authority that signed the service's certificate

	CACertificates []byte // in PEM format; LoadCertificates sets it
}

// MaxTop is the maximum number of candidates per relation, and the default for a crawl, where they cost little.
const MaxTop = 100_000

// findService returns the service that the options name, if any, and its address.
func (o Options) findService() (s *service, address string) {
	for _, source := range o.Sources {
		name, address, given := strings.Cut(source, ":")
		for _, s := range services {
			if strings.EqualFold(s.name, name) {
				if !given { // an empty address, as from an unset variable, must not mean the public service
					address = s.address
				}
				return s, address
			}
		}
	}
	return nil, ""
}

// IsService reports whether the counts come from a service.
func (o Options) IsService() bool {
	s, _ := o.findService()
	return s != nil
}

// NeedsKey reports whether the service requires a key.
func (o Options) NeedsKey() bool {
	s, _ := o.findService()
	return s != nil && s.needsKey
}

// IsCrawl reports whether the counts come from files.
func (o Options) IsCrawl() bool { return len(o.Sources) > 0 && !o.IsService() }

// CheckLanguage returns an error if the source does not support language.
func (o Options) CheckLanguage(language string) error {
	known := langregistry.Get(language).PhraseOrders != nil
	switch s, _ := o.findService(); {
	case len(o.Sources) > 0 && !known:
		return errors.New("--web supports English and Chinese only")
	case s != nil && s.englishOnly && language != "en":
		return fmt.Errorf("--web %s has English text only", s.name)
	}
	return nil
}

// addressPattern matches a URL, alone or after a misspelled service name.
var addressPattern = regexp.MustCompile(`(?i)^([\w-]+:)?https?://`)

// Resolve checks the options, and fills in the defaults.
// Its errors never quote an address, in which a user may have put a password.
func (o Options) Resolve() (Options, error) {
	s, address := o.findService()
	forService := o.Words != 0 || o.Budget != 0 || o.Rate != 0 || o.Index != "" || o.KeyFile != "" || o.CAFile != ""
	switch {
	case o.Top < 0 || o.Words < 0 || o.Budget < 0 || !(o.Rate >= 0):
		return o, errors.New("--web-top, --web-words, --web-budget and --web-rate cannot be negative")
	case s == nil && forService:
		return o, errors.New("the --web-* flags other than --web-top and --web-field need --web to name a service")
	case len(o.Sources) == 0 && (o.Top != 0 || o.Field != ""):
		return o, errors.New("--web-top and --web-field need --web")
	case o.Top > MaxTop:
		return o, fmt.Errorf("--web-top must be at most %d", MaxTop)
	case len(o.Sources) == 0:
		return o, nil
	case s == nil:
		if slices.ContainsFunc(o.Sources, addressPattern.MatchString) {
			return o, errors.New("--web: put a known service's name before its address, as in opensearch:https://HOST:9200/INDEX")
		}
		o.Top = cmp.Or(o.Top, MaxTop)
		return o, nil
	}

	switch u, err := url.Parse(address); {
	case len(o.Sources) > 1:
		return o, errors.New("--web takes a crawl's files or one service, not both")
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return o, fmt.Errorf("--web needs the service's address, as in %s:%s", s.name, cmp.Or(s.address, "https://HOST:9200/INDEX"))
	case strings.ContainsAny(address, "@?#"):
		return o, errors.New("--web's address is recorded with the run, so it must contain no password and no query; use --web-key-file")
	case o.Words == 0 && !s.reportsSize:
		return o, fmt.Errorf("%s does not report its collection's size: set --web-words to its word count", s.name)
	}
	o.Top, o.Budget, o.Rate = cmp.Or(o.Top, s.top), cmp.Or(o.Budget, s.budget), cmp.Or(o.Rate, s.rate)
	return o, nil
}

// Notice returns a line that states the query budget of resolved options. It is empty for a crawl.
func (o Options) Notice() string {
	s, address := o.findService()
	if s == nil {
		return ""
	}
	return fmt.Sprintf("Page counts: at most %d queries (--web-budget) go to %s at %s, for the best %d pairs of each relation.\n",
		o.Budget, s.name, address, o.Top)
}
