package translation

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"termsift/internal/corpus/decode"
)

var (
	languageHeaderPattern = regexp.MustCompile(`(?m)^Language:[ \t]*(\S*)`)
	escapeReplacer        = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\t`, "\t", `\r`, "", `\a`, "", `\b`, "", `\f`, "\n", `\v`, "\n")
)

// poEntry is the singular form of one message.
type poEntry struct {
	source, target     strings.Builder
	isFuzzy, hasTarget bool
}

// ReadPO calls emit for each message of a gettext catalog, until emit returns an error. Obsolete messages, plural
// forms and fuzzy translations are omitted.
func ReadPO(input io.Reader, emit func(Unit) error) error {
	entry, targetTag := &poEntry{}, ""
	var field *strings.Builder // receives continuation lines; nil for an omitted field
	flushEntry := func() error {
		finished := entry
		entry, field = &poEntry{}, nil
		if finished.source.Len() > 0 {
			return emit(finished.toUnit(targetTag))
		}
		if match := languageHeaderPattern.FindStringSubmatch(finished.target.String()); match != nil {
			targetTag = match[1]
		}
		return nil
	}
	lines := bufio.NewScanner(input)
	lines.Buffer(nil, decode.MaxRecordBytes)
	for lineNumber := 1; lines.Scan(); lineNumber++ {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), decode.ByteOrderMark))
		if entry.hasTarget && !strings.HasPrefix(line, `"`) && !strings.HasPrefix(line, "msgstr") && line != "" {
			if err := flushEntry(); err != nil {
				return err
			}
		}
		if line == "" || line[0] == '#' {
			// The flags of an obsolete message do not apply to the next one.
			entry.isFuzzy = !strings.HasPrefix(line, "#~") && (entry.isFuzzy || strings.HasPrefix(line, "#,") && strings.Contains(line, "fuzzy"))
			continue
		}
		keyword, value, _ := strings.Cut(line, `"`)
		value, isClosed := strings.CutSuffix(value, `"`)
		if !isClosed {
			return fmt.Errorf("line %d: expected a PO keyword and a quoted string", lineNumber)
		}
		switch keyword = strings.TrimSpace(keyword); keyword {
		case "":
		case "msgid":
			field = &entry.source
		case "msgstr", "msgstr[0]":
			field, entry.hasTarget = &entry.target, true
		default:
			field = nil
		}
		if field != nil {
			if field.WriteString(escapeReplacer.Replace(value)); field.Len() > decode.MaxRecordBytes {
				return decode.ErrRecordTooLarge
			}
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return decode.ErrRecordTooLarge
	} else if err != nil {
		return err
	}
	return flushEntry()
}

// toUnit infers the source language, which a catalog does not declare.
func (e *poEntry) toUnit(targetTag string) (unit Unit) {
	source, sourceTag := removeMessageCodes(e.source.String()), ""
	if language, _ := parseLanguageTag(targetTag); language == "zh" {
		sourceTag = "en" // an English message may quote Chinese
	}
	unit.addText(sourceTag, source)
	if !e.isFuzzy {
		unit.addText(targetTag, removeMessageCodes(e.target.String()))
	}
	return unit
}
