package cli

// This file reads a sweep's --over.

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/hunt"
	"github.com/voxlife/voxlife/rules/settings"
)

// addAxis takes one use of --over.
func (s *sweep) addAxis(text string) error {
	name, list, _ := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	switch {
	case name == "" || list == "":
		return errors.New("expected a name and its values, such as soup=0.4:0.6:0.01 or size=16,32,64")
	case len(s.axes) == 2:
		return errors.New("a sweep is over one or two numbers")
	}
	var values []float64
	for part := range strings.SplitSeq(list, ",") {
		more, err := parseSweepRange(part)
		if err != nil {
			return err
		}
		values = append(values, more...)
		if len(values) > maxSweepValues {
			return errTooManyValues
		}
	}
	// This also refuses 0,5 for a half, when it comes as 0,4:0,6:0,1.
	if !slices.IsSorted(values) || len(slices.Compact(slices.Clone(values))) < len(values) {
		return errors.New("the values must rise, and a fraction has a point and no comma")
	}
	s.axes = append(s.axes, hunt.Axis{Name: name, Values: values})
	return nil
}

var errTooManyValues = fmt.Errorf("a number is swept over at most %d values", maxSweepValues)

// parseSweepRange reads one number, or from:to:step with both ends included.
func parseSweepRange(text string) ([]float64, error) {
	errForm := errors.New("expected from:to:step with a step above 0, such as 0.4:0.6:0.01, or a list such as 16,32,64")
	var numbers []float64
	for part := range strings.SplitSeq(text, ":") {
		value, err := parseNumber(strings.TrimSpace(part))
		if err != nil {
			return nil, errForm
		}
		switch value := value.(type) {
		case settings.Int:
			numbers = append(numbers, float64(value))
		case settings.Float:
			numbers = append(numbers, float64(value))
		}
	}
	if len(numbers) == 1 {
		return numbers, nil
	}
	if len(numbers) != 3 || numbers[2] <= 0 || numbers[1] < numbers[0] {
		return nil, errForm
	}
	// Fractions keep 0.1 exact, so that a range ends where it says, and passes through 0 itself.
	from, to, step := exactly(numbers[0]), exactly(numbers[1]), exactly(numbers[2])
	var values []float64
	for at := from; at.Cmp(to) <= 0; at.Add(at, step) {
		if len(values) == maxSweepValues {
			return nil, errTooManyValues
		}
		value, _ := at.Float64()
		values = append(values, value)
	}
	return values, nil
}

// exactly returns the decimal fraction that a number was typed as.
func exactly(value float64) *big.Rat {
	fraction, _ := new(big.Rat).SetString(hunt.FormatNumber(value))
	return fraction
}
