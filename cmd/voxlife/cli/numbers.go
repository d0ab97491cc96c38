package cli

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/number"
	"github.com/voxlife/voxlife/rules/settings"
)

var underscoredDigits = regexp.MustCompile(`[\d.]+(_[\d.]+)+`)

// checkUnderscores holds the numbers in a text to [number.Ungroup], where a comma is left to separate a list.
func checkUnderscores(text string) error {
	for _, digits := range underscoredDigits.FindAllString(text, -1) {
		if _, err := number.Ungroup(digits); err != nil {
			return err
		}
	}
	return nil
}

// parseNumber reads a whole number or a real one.
func parseNumber(text string) (settings.Value, error) {
	if err := checkUnderscores(text); err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "_", "")
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return settings.Int(whole), nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return nil, errors.New("expected a number with no comma, such as 3 or 0.05")
	}
	return settings.Float(value), nil
}

var groupedSize = regexp.MustCompile(`(?i)\d,\d{3}x|x\d+,\d{3}`)

// checkSize refuses 1,024x1,024, which would be four axes, since a comma in a size separates them as x does.
func checkSize(flag, text string) error {
	if groupedSize.MatchString(text) {
		return fmt.Errorf("--%s: %q mixes x and commas; write a size as 1024x1024", flag, text)
	}
	return nil
}

// A plainNumber is one of pflag's number flags, held to [number.Ungroup]. By itself it would read 1_5 as 15.
type plainNumber struct{ pflag.Value }

func (n plainNumber) Set(text string) error {
	if strings.HasPrefix(strings.ToLower(text), "0x") { // a seed such as 0xdead_beef has no thousands
		return n.setPlain(text)
	}
	if n.isReal() && strings.Contains(text, ",") {
		return errors.New("expected a number with a point and no comma, such as 0.3")
	}
	text, err := number.Ungroup(text)
	if err != nil {
		return err
	}
	return n.setPlain(text)
}

func (n plainNumber) isReal() bool { return n.Type() == "float64" }

// setPlain puts strconv's errors into a user's words.
func (n plainNumber) setPlain(text string) error {
	switch err := n.Value.Set(text); {
	case err == nil:
		return nil
	case errors.Is(err, strconv.ErrRange):
		return errors.New("the number is too large")
	case n.isReal():
		return errors.New("expected a number, such as 0.3")
	}
	return errors.New("expected a whole number")
}

// checkSeparators makes a plainNumber of every such flag of a command, and of those below it.
func checkSeparators(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		switch flag.Value.Type() {
		case "int", "int64", "uint", "uint64", "float64":
			flag.Value = plainNumber{flag.Value}
		}
	})
	for _, sub := range command.Commands() {
		checkSeparators(sub)
	}
}

// A byteSize is a flag such as 512MiB. 4G, 4Gi and 4GiB count in powers of 1024, and 4GB in powers of 1000.
type byteSize int64

var byteSizeForm = regexp.MustCompile(`^([\d.]+)\s*([kmgtp]?)(ib|i|b)?$`)

var errByteSize = errors.New("expected a size such as 512MiB or 1.5GiB")

func (s *byteSize) Set(text string) error {
	text, err := number.Ungroup(strings.ToLower(strings.TrimSpace(text)))
	match := byteSizeForm.FindStringSubmatch(text)
	if err != nil || match == nil {
		return errByteSize
	}
	digits, unit, ending := match[1], match[2], match[3]
	if unit != "" && ending != "b" {
		unit += "i" // to humanize, a bare G is a power of 1000
	}
	n, err := humanize.ParseBytes(digits + unit)
	if err != nil || n < 1 || n > math.MaxInt64 {
		return errByteSize
	}
	*s = byteSize(n)
	return nil
}

func (s *byteSize) String() string { return strconv.FormatInt(int64(*s), 10) }
func (s *byteSize) Type() string   { return "size" }

// A count is a flag that takes 1000000, 1,000,000, 1e6 or 2^20.
type count int64

func (c *count) Set(text string) error {
	n, err := number.ParseCount(text)
	if err == nil {
		*c = count(n)
	}
	return err
}

func (c *count) String() string { return strconv.FormatInt(int64(*c), 10) }
func (c *count) Type() string   { return "count" }
