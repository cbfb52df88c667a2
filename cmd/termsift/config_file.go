package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"termsift/internal/storage"
)

// applyConfig reads a TOML file, sets each flag that the command line left unset, and returns the file's inputs.
// A key is a flag's name, in any case, with hyphens or underscores.
func applyConfig(ctx context.Context, path string, flags *pflag.FlagSet) (inputs []string, err error) {
	settings, err := readTOML(ctx, path)
	if err != nil {
		return nil, err
	}
	normalizeKey := func(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }
	flagsByName := map[string]*pflag.Flag{}
	flags.VisitAll(func(flag *pflag.Flag) { flagsByName[normalizeKey(flag.Name)] = flag })
	keysByName := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		name := normalizeKey(key)
		if duplicateKey := keysByName[name]; duplicateKey != "" {
			return nil, fmt.Errorf("%s and %s are the same setting", duplicateKey, key)
		}
		keysByName[name] = key
		values, err := formatTOMLValues(settings[key])
		switch flag := flagsByName[name]; {
		case err != nil:
		case name == "inputs":
			inputs = values
		case flag == nil || name == "config" || name == "help":
			err = errors.New("unknown setting; valid keys are inputs and the flag names of 'termsift run'")
		case len(values) != 1 && flag.Value.Type() != "stringArray":
			err = errors.New("expected a single value")
		case !flag.Changed:
			for _, value := range values {
				err = errors.Join(err, flags.Set(flag.Name, value))
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
	}
	return inputs, nil
}

func readTOML(ctx context.Context, path string) (settings map[string]any, err error) {
	data, err := storage.ReadFile(ctx, path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err == nil {
		err = toml.Unmarshal(data, &settings)
	}
	if syntaxErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntaxErr.Position()
		return nil, fmt.Errorf("line %d: %w (strings need straight quotes, and Windows paths need 'single' quotes)", line, err)
	}
	return settings, err
}

// formatTOMLValues formats a value, or each element of an array, in flag syntax.
func formatTOMLValues(value any) (values []string, err error) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, item := range list {
		switch item.(type) {
		case map[string]any, []any:
			return nil, errors.New("settings must be top-level keys, not in tables")
		}
		values = append(values, fmt.Sprint(item))
	}
	return values, nil
}
