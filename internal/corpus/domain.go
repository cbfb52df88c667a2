package corpus

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
)

// The limits on domains.
const (
	MaxDomains    = 1000 // per run
	MaxDomainName = 255  // bytes
)

const defaultDomain = "corpus"

// ErrTooManyDomains reports more than MaxDomains domains.
var ErrTooManyDomains = fmt.Errorf("more than %d domains: if the \"domain\" field or the directory names are host names, "+
	"group them with --domains, choose another --domain-field, or make them one domain with NAME=INPUT", MaxDomains)

// findDomain uses, in order of precedence: the argument's DOMAIN=, the rules, the record's field and the top
// directory. It returns "" if none applies.
func (r *shardReader) findDomain(d *document, record format.Record) string {
	switch {
	case d.file.Domain != "":
		return d.file.Domain
	case r.Rules != nil:
		return r.Rules.findDomain(splitURL(record.URL))
	}
	if domain := normalizeDomain(record.Domain); domain != "" {
		return domain
	}
	return normalizeDomain(d.getTopDirectory())
}

// resolveDomain returns the domain of a page, which is "" if no rule matches, and applies the limits on domains.
func (r *shardReader) resolveDomain(d *document, record format.Record) (string, error) {
	domain := r.findDomain(d, record)
	if d.file.Domain == "" && r.Rules != nil {
		if domain == "" && record.ChunkIndex == 0 {
			host, _ := splitURL(record.URL)
			r.stats.addUnmatched(host)
		}
		return domain, nil
	}
	if domain != "" && d.file.Domain == "" && strings.TrimSpace(record.Domain) == "" {
		r.stats.DirectoryDomains = true
	}
	if domain = cmp.Or(domain, defaultDomain); r.domains[domain] {
		return domain, nil
	}
	if r.domains[domain] = true; len(r.domains) > MaxDomains {
		return "", ErrTooManyDomains
	}
	return domain, validateDomainName(domain)
}

// normalizeDomain sanitizes name and converts it to NFC, because macOS stores directory names decomposed.
func normalizeDomain(name string) string { return norm.NFC.String(decode.SanitizeName(name)) }

func validateDomainName(name string) error {
	if len(name) > MaxDomainName {
		return fmt.Errorf("the domain name %.40q… is longer than %d bytes", name, MaxDomainName)
	}
	return nil
}
