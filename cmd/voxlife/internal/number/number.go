// Package number reads whole numbers as people type them, on the command line and in the window.
package number

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strings"
)

// grouped matches a text whose only separators group the thousands of the number that it starts with.
var grouped = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}((,\d{3})+|(_\d{3})+)([^\d,_][^,_]*)?$`)

var errSeparator = errors.New("a comma or _ may only group thousands, as in 1,000,000")

// Ungroup takes the separators out of 1,000,000 or 1_000_000. It refuses any other, since 1,5 is not 15.
func Ungroup(text string) (string, error) {
	if !strings.ContainsAny(text, ",_") {
		return text, nil
	}
	if !grouped.MatchString(text) {
		return "", errSeparator
	}
	return strings.NewReplacer(",", "", "_", "").Replace(text), nil
}

var countForm = regexp.MustCompile(`^(\d+)(?:([eE^])(\d{1,2}))?$`)

// ParseCount reads 1000000, 1,000,000, 1e6 or 2^20.
func ParseCount(text string) (int64, error) {
	text, err := Ungroup(strings.TrimSpace(text))
	if err != nil {
		return 0, err
	}
	match := countForm.FindStringSubmatch(text)
	if match == nil {
		return 0, errors.New("expected a whole number from 0 up, such as 100, 1e6 or 2^20")
	}
	n, _ := new(big.Int).SetString(match[1], 10)
	power, _ := new(big.Int).SetString(match[3], 10)
	switch match[2] {
	case "^":
		n.Exp(n, power, nil)
	case "e", "E":
		n.Mul(n, power.Exp(big.NewInt(10), power, nil))
	}
	if !n.IsInt64() {
		return 0, fmt.Errorf("the limit is %d", int64(math.MaxInt64))
	}
	return n.Int64(), nil
}
