package space

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
)

// ErrTooLarge is wrapped by every error that comes of passing a memory limit.
var ErrTooLarge = errors.New("over the memory limit")

// CheckMemory returns an error wrapping [ErrTooLarge] if what needs more than limit bytes.
func CheckMemory(what string, need float64, limit int64) error {
	if need <= float64(limit) {
		return nil
	}
	if spellBytes(need) == spellBytes(float64(limit)) {
		return fmt.Errorf("%s would go %w of %s", what, ErrTooLarge, spellBytes(need))
	}
	return fmt.Errorf("%s needs %s, %w of %s", what, spellBytes(need), ErrTooLarge, spellBytes(float64(limit)))
}

func spellBytes(n float64) string {
	if n >= math.MaxUint64 {
		return "more than " + humanize.IBytes(math.MaxUint64)
	}
	return strings.Replace(humanize.IBytes(uint64(max(n, 0))), ".0 ", " ", 1)
}
