package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// Counts is a set of neighbor counts. The zero Counts is empty.
type Counts struct {
	spans []span // ascending, with gaps between them
}

type span struct{ low, high int }

// CountsOf returns the set of these numbers.
func CountsOf(numbers ...int) Counts {
	spans := make([]span, len(numbers))
	for i, n := range numbers {
		spans[i] = span{n, n}
	}
	return merged(spans)
}

// countsWhere returns the numbers from 0 to total that pass the test.
func countsWhere(total int, test func(int) bool) Counts {
	var c Counts
	for n := 0; n <= total; n++ {
		if !test(n) {
			continue
		}
		if last := len(c.spans) - 1; last >= 0 && c.spans[last].high == n-1 {
			c.spans[last].high = n
		} else {
			c.spans = append(c.spans, span{n, n})
		}
	}
	return c
}

func merged(spans []span) Counts {
	slices.SortFunc(spans, func(a, b span) int { return a.low - b.low })
	var c Counts
	for _, s := range spans {
		if last := len(c.spans) - 1; last >= 0 && s.low <= c.spans[last].high+1 {
			c.spans[last].high = max(c.spans[last].high, s.high)
		} else {
			c.spans = append(c.spans, s)
		}
	}
	return c
}

var countSpan = regexp.MustCompile(`^(\d+)(?:\s*(?:-|\.\.)\s*(\d+))?$`)

// parseCounts reads a list such as "4-6,9". No count may pass most; limit says what that is.
func parseCounts(text string, most int, limit string) (Counts, error) {
	var spans []span
	for part := range strings.SplitSeq(plainPunctuation(text), ",") {
		part = strings.TrimSpace(part)
		if part == "" {
			continue
		}
		match := countSpan.FindStringSubmatch(part)
		if match == nil {
			return Counts{}, fmt.Errorf("%q is not a count or a range; write a list such as \"4-6,9\"", part)
		}
		if match[2] == "" {
			match[2] = match[1]
		}
		low, _ := strconv.Atoi(match[1]) // overflow gives the largest int, which is then refused
		high, _ := strconv.Atoi(match[2])
		if low > high {
			return Counts{}, fmt.Errorf("the range %s runs backwards; write %s-%s", part, match[2], match[1])
		}
		if high > most {
			return Counts{}, fmt.Errorf("%s is above %s", match[2], limit)
		}
		spans = append(spans, span{low, high})
	}
	return merged(spans), nil
}

func (n *Neighborhood) parseCounts(text string) (Counts, error) {
	return parseCounts(text, n.total, fmt.Sprintf("the neighborhood's total of %d", n.total))
}

// readCounts reads a key that holds 5, "4-6,9" or [4, "6-8"].
func readCounts(keys *settings.Table, key string, parse func(string) (Counts, error)) Counts {
	var flatten func(settings.Value) string
	flatten = func(value settings.Value) string {
		switch value := value.(type) {
		case nil:
			keys.Fail(key, `is missing; give a list of counts such as "2-3", or "" for none`)
			return ""
		case settings.Text:
			return string(value)
		case settings.List:
			var text strings.Builder
			for _, item := range value {
				text.WriteString(flatten(item) + ",")
			}
			return text.String()
		}
		if n, whole := settings.AsInt(value); whole {
			return strconv.FormatInt(n, 10)
		}
		return settings.Brief(value)
	}
	counts, err := parse(flatten(keys.Get(key)))
	if err != nil {
		keys.Fail(key, "%v", err)
	}
	return counts
}

// Has reports whether n is in the set.
func (c Counts) Has(n int) bool {
	i, _ := slices.BinarySearchFunc(c.spans, n, func(s span, n int) int { return s.high - n })
	return i < len(c.spans) && c.spans[i].low <= n
}

// Toggle returns the set with n added, or removed if it was there.
func (c Counts) Toggle(n int) Counts {
	return countsWhere(max(n, c.highest()), func(m int) bool { return c.Has(m) != (m == n) })
}

// UpTo returns the counts that do not pass most.
func (c Counts) UpTo(most int) Counts { return countsWhere(min(most, c.highest()), c.Has) }

func (c Counts) isEmpty() bool { return len(c.spans) == 0 }

// highest returns the largest count, or -1.
func (c Counts) highest() int {
	if c.isEmpty() {
		return -1
	}
	return c.spans[len(c.spans)-1].high
}

// String spells the set as a config does: "4,5,7-9".
func (c Counts) String() string { return strings.Join(c.parts("-"), ",") }

// parts spells each count, and each run of three or more with dash in it.
func (c Counts) parts(dash string) []string {
	var parts []string
	for _, s := range c.spans {
		switch s.high - s.low {
		case 0:
			parts = append(parts, strconv.Itoa(s.low))
		case 1:
			parts = append(parts, strconv.Itoa(s.low), strconv.Itoa(s.high))
		default:
			parts = append(parts, strconv.Itoa(s.low)+dash+strconv.Itoa(s.high))
		}
	}
	return parts
}

// digits spells a set of counts below 10 as "23".
func (c Counts) digits() string {
	var digits []byte
	for n := range highestDigit + 1 {
		if c.Has(n) {
			digits = append(digits, byte('0'+n))
		}
	}
	return string(digits)
}

// words spells a set that is not empty as "exactly 3" or "2, 3 or 6 to 8".
func (c Counts) words() string {
	parts := c.parts(" to ")
	last := len(parts) - 1
	switch {
	case last > 0:
		return strings.Join(parts[:last], ", ") + " or " + parts[last]
	case c.spans[0].low == c.spans[0].high:
		return "exactly " + parts[0]
	}
	return parts[0]
}
