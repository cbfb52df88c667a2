package main

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// byteSize is a flag value such as 512MB. 0 means unset.
type byteSize int64

func (b *byteSize) Type() string { return "size" }

func (b *byteSize) String() string { return strconv.FormatInt(int64(*b), 10) }

func (b *byteSize) Set(text string) error {
	size, err := humanize.ParseBytes(text)
	// A small number without a unit, such as "512", usually means megabytes, so it is rejected.
	if _, integerErr := strconv.Atoi(text); err != nil || size == 0 || size > math.MaxInt64 || integerErr == nil && size < 1<<14 {
		return errors.New("expected a size with a unit, such as 512MB")
	}
	*b = byteSize(size)
	return nil
}

// fraction is a flag value in [0, 1], written as 0.05 or 5%.
type fraction float64

func (f *fraction) Type() string { return "fraction" }

func (f *fraction) String() string { return strconv.FormatFloat(float64(*f), 'g', -1, 64) }

func (f *fraction) Set(text string) error {
	number, isPercent := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isPercent {
		value /= 100
	}
	if inRange := 0 <= value && value <= 1; err != nil || !inRange {
		return errors.New("expected a fraction from 0 to 1, or a percentage such as 5%")
	}
	*f = fraction(value)
	return nil
}
