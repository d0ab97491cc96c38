package space

import (
	"errors"
	"fmt"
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
	units := []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for n >= 1000 && len(units) > 1 {
		n, units = n/1024, units[1:]
	}
	return fmt.Sprintf("%.3g %s", n, units[0])
}
