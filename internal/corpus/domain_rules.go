package corpus

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
)

// Rules maps URLs to domains. A key is a host, or "*." followed by a host suffix.
type Rules map[string][]Rule

// Rule assigns Domain to a host's URLs whose paths start with Path. A host's rules are sorted longest Path first.
type Rule struct{ Path, Domain string }

// ReadRules reads a file of lines such as "auto.sohu.com auto", "*.pcauto.com.cn auto" or "sina.com.cn/tech it".
func ReadRules(ctx context.Context, path string) (Rules, error) {
	text, err := readSettings(ctx, path)
	if err != nil {
		return nil, err
	}
	rules, err := parseRules(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rules, nil
}

var (
	ruleLinePattern = regexp.MustCompile(`^"?([^\s\p{Zs},;"]+)"?[\s\p{Zs},;]+"?([^\t,;"]+?)"?[\s,;]*(?:\s#.*)?$`)
	hostPattern     = regexp.MustCompile(`^(\*\.[\pL\pN_-]+|[\pL\pN_-]+\.[\pL\pN_-]+|localhost)(\.[\pL\pN_-]+)*$`)
)

func parseRules(text string) (Rules, error) {
	entries, err := parseRuleEntries(text)
	if err != nil {
		return nil, err
	}
	rules := Rules{}
	domains := map[string]bool{}
	for _, entry := range entries {
		domain := normalizeDomain(entry.domain)
		if err := rules.addRule(entry.pattern, domain); err != nil {
			return nil, fmt.Errorf("line %d: %w", entry.line, err)
		}
		if domains[domain] = true; len(domains) > MaxDomains {
			return nil, fmt.Errorf("line %d: more than %d domains", entry.line, MaxDomains)
		}
	}
	if len(rules) == 0 {
		return nil, errors.New("the file contains no rules")
	}
	for _, list := range rules {
		slices.SortFunc(list, func(a, b Rule) int { return strings.Compare(b.Path, a.Path) })
	}
	return rules, nil
}

type ruleEntry struct {
	line            int64
	pattern, domain string
}

// ruleColumns maps the pattern column of a rules table to Record.Text.
var ruleColumns = format.NewRequiredFields([]string{"host", "url", "pattern", "site", "rule"}, []string{"domain"})

// parseRuleEntries parses text as a table if it has a header, and otherwise line by line.
func parseRuleEntries(text string) (entries []ruleEntry, err error) {
	if header, err := ruleColumns.FindHeader([]byte(text[:min(len(text), decode.HeadSize)])); err == nil && header.Line > 0 {
		rows := header.NewRowReader(strings.NewReader(text))
		for rows.Scan() {
			if !header.IsDataRow(rows) || rows.Bytes()[0] == '#' {
				continue
			}
			record := header.ParseRow(rows.Cells(), "")
			if record.Err != nil {
				return nil, fmt.Errorf("line %d: %w", rows.Line(), record.Err)
			}
			entries = append(entries, ruleEntry{rows.Line(), strings.TrimSpace(record.Text), record.Domain})
		}
		return entries, rows.Err()
	}
	for number, line := range iterateSettingLines(text) {
		match := ruleLinePattern.FindStringSubmatch(line)
		if strings.Trim(line, `,;" `) == "" || entries == nil && match != nil && strings.EqualFold(match[2], "domain") {
			continue // an empty row, or a header
		}
		if match == nil {
			return nil, fmt.Errorf("line %d: %.60q is not a rule such as \"auto.example.com auto\"", number, line)
		}
		entries = append(entries, ruleEntry{int64(number), match[1], match[2]})
	}
	return entries, nil
}

func (rules Rules) addRule(pattern, domain string) error {
	host, path := splitURL(pattern)
	if strings.HasPrefix(host, ".") {
		host = "*" + host
	}
	path = strings.TrimRight(path, "/*")
	if !hostPattern.MatchString(host) || strings.Contains(path, "*") || domain == "" {
		return fmt.Errorf("%.60q is not HOST, *.SUFFIX or either with a /PATH; the domain name must follow the pattern", pattern)
	}
	for _, rule := range rules[host] {
		if rule.Path == path && rule.Domain != domain {
			return fmt.Errorf("%s is assigned to both %s and %s", pattern, rule.Domain, domain)
		}
	}
	rules[host] = append(rules[host], Rule{path, domain})
	return validateDomainName(domain)
}

// findDomain applies the most specific rule: the exact host, then successively shorter suffixes, and within each
// the longest path. It returns "" if no rule matches.
func (rules Rules) findDomain(host, path string) string {
	for key, suffix := host, host; key != "*."; {
		for _, rule := range rules[key] {
			if rest, ok := strings.CutPrefix(path, rule.Path); ok && (rest == "" || strings.IndexByte("/?#.&", rest[0]) >= 0) {
				return rule.Domain
			}
		}
		key = "*." + suffix
		_, suffix, _ = strings.Cut(suffix, ".")
	}
	return ""
}

// splitURL returns the host, without "www.", and the rest of the URL, both in lower case.
// Unlike url.Parse, it accepts the malformed URLs in crawls: no scheme, spaces, or a stray "%".
func splitURL(rawURL string) (host, path string) {
	host = rawURL
	if scheme, rest, ok := strings.Cut(rawURL, "//"); ok && !strings.ContainsAny(scheme, "/.") {
		host = rest
	}
	if i := strings.IndexAny(host, "/?#"); i >= 0 {
		host, path = host[:i], host[i:]
	}
	host, _, _ = strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	return strings.TrimPrefix(strings.TrimSuffix(strings.ToLower(host), "."), "www."), strings.ToLower(path)
}
