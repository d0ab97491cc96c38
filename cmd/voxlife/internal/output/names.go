package output

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Extension returns the last part of a name, in lower case.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// cutGzip returns a name in lower case and without any .gz, and whether it had that.
func cutGzip(path string) (plain string, gzipped bool) {
	return strings.CutSuffix(strings.ToLower(path), ".gz")
}

// suffix returns the end of a name that chooses its format. Standard output has none.
func suffix(path string) string {
	plain, gzipped := cutGzip(path)
	if gzipped {
		return filepath.Ext(plain) + ".gz"
	}
	return filepath.Ext(plain)
}

// IsSavedWorld reports whether a name asks for a .voxlife file, gzipped or not.
func IsSavedWorld(path string) bool { return strings.TrimSuffix(suffix(path), ".gz") == ".voxlife" }

// counter matches %d or %04d, and captures its width and any letter that follows. With a letter it is part of a
// word, as in 100%done, and no counter. A byte that is not UTF-8 matches U+FFFD, and is a letter in older encodings.
var counter = regexp.MustCompile(`%(\d{0,2})d([\pL\x{FFFD}]?)`)

// IsNumbered reports whether a file's own name has a counter, such as %04d.
func IsNumbered(path string) bool { return Numbered(path, 0) != path }

// Numbered puts n in place of each counter. The folders, and any other %, are left as they are.
func Numbered(path string, n int64) string {
	folder, name := filepath.Split(path)
	return folder + counter.ReplaceAllStringFunc(name, func(place string) string {
		match := counter.FindStringSubmatch(place)
		if letter := match[2]; letter != "" {
			return place
		}
		width, _ := strconv.Atoi(match[1])
		return fmt.Sprintf("%0*d", width, n)
	})
}

// numberIn returns the number with which a numbered path has the file name given, in any letter case.
func numberIn(name, path string) (int64, bool) {
	path = filepath.Base(path)
	// A negative number starts with its sign, so its name first differs from 0's where the first counter starts.
	zero, negative := Numbered(path, 0), Numbered(path, -1)
	start := 0
	for start < len(zero) && zero[start] == negative[start] {
		start++
	}
	for end := start + 1; end <= len(name); end++ {
		n, err := strconv.ParseInt(name[start:end], 10, 64)
		if err == nil && strings.EqualFold(Numbered(path, n), name) {
			return n, true
		}
	}
	return 0, false
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// Slug makes any text fit for a file's name on any system.
func Slug(text string) string {
	const longest = 60
	plain := strings.ToLower(strings.ReplaceAll(text, "'s", ""))
	slug := strings.Trim(unsafeInName.ReplaceAllString(plain, "-"), "-")
	return cmp.Or(slug[:min(len(slug), longest)], "world")
}
