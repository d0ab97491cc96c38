package configs

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules/settings"
)

var tomlFormat = format{
	suffix:           ".toml",
	recognize:        isTOML,
	read:             readTOML,
	readUnrecognized: readPatternOrTOML,
	write:            (*Config).writeTOML,
}

// maxInlineBytes bounds the cells that a written config carries as RLE.
const maxInlineBytes = maxConfigBytes / 4

const (
	tomlTable       = `\[\[?\s*(world|rule|seed|view|expect)\b`
	tomlKey         = `(name|description|(world|rule|seed|view)\.\w+)\s*=\s*["'\[\d]`
	tomlInlineTable = `(world|rule|seed|view)\s*=\s*(\[\s*)?\{`
)

var (
	tomlLine = regexp.MustCompile(`(?mi)^\s*(` + tomlTable + `|` + tomlKey + `|` + tomlInlineTable + `)`)
	// patternLine matches the start of those patterns whose free text may pass for a line of a config.
	patternLine = regexp.MustCompile(`(?mi)^\s*x\s*=\s*\d|^\s*(#Life|\[M2\]|!)`)
)

// isTOML goes by which comes first, since a config may hold RLE, and the comments after RLE may hold anything.
func isTOML(_, text []byte) bool {
	config := tomlLine.FindIndex(text)
	if config == nil || bytes.Contains(text, []byte{0}) {
		return false
	}
	pattern := patternLine.FindIndex(text)
	return pattern == nil || config[0] < pattern[0]
}

func readTOML(content io.Reader, name string, _ int64) (*origin, error) {
	doc, err := readDocument(content, name)
	return &origin{name: name, doc: doc}, err
}

// readPatternOrTOML takes a .toml file with no line that marks a config.
// Unless it is a pattern, it is read as a config after all, for the sake of the message.
func readPatternOrTOML(content io.Reader, name string, limit int64) (*origin, error) {
	var seen bytes.Buffer
	pattern, err := patterns.Decode(io.TeeReader(io.LimitReader(content, maxConfigBytes+1), &seen), limit)
	if err == nil && seen.Len() <= maxConfigBytes {
		return &origin{name: name, pattern: pattern}, nil
	}
	doc, err := readDocument(io.MultiReader(&seen, content), name)
	if err == nil && len(doc.root.Keys()) == 0 {
		err = fmt.Errorf("%s: the config is empty; `voxlife new` writes one to start from", name)
	}
	return &origin{name: name, doc: doc}, err
}

// TOML returns the config as text. It has a seed if [Config.HasRecipe], unless the patterns in that are too large.
func (c *Config) TOML() string { return c.tomlWithSeed(new(settings.Table)) + c.recipe() }

func (c *Config) tomlWithSeed(seed *settings.Table) string {
	top := new(settings.Table)
	for _, field := range [][2]string{{"name", c.Name}, {"description", c.Description}, {"source", c.Credit}} {
		if field[1] != "" {
			top.Set(field[0], settings.Text(field[1]))
		}
	}
	var comments settings.List
	for _, comment := range c.Comments {
		comments = append(comments, settings.Text(comment))
		top.Set("comments", comments)
	}
	lines := top.Lines()
	for _, table := range []struct {
		name string
		keys *settings.Table
	}{
		{"world", worldSettings(c.Topology)},
		{"rule", withParagraphs(c.Rule.Settings())},
		{"view", c.viewSettings()},
		{"seed", seed},
	} {
		if len(table.keys.Keys()) > 0 {
			lines = slices.Concat(lines, []string{"", "[" + table.name + "]"}, table.keys.Lines())
		}
	}
	return strings.TrimLeft(strings.Join(lines, "\n"), "\n") + "\n"
}

// A paragraph is a text that is written on as many lines as it has.
type paragraph string

func (p paragraph) TOML() string { return "'''\n" + string(p) + "'''" }

// needsEscapes matches what a literal string of TOML cannot hold.
var needsEscapes = regexp.MustCompile(`'''|'$|[\x00-\x08\x0b-\x1f\x7f]`)

// withParagraphs returns the keys, with a formula or a rule file of several lines as a [paragraph].
func withParagraphs(keys *settings.Table) *settings.Table {
	keys = keys.Clone()
	for _, key := range []string{"next", "text"} {
		text, _ := keys.Get(key).(settings.Text)
		if strings.Contains(string(text), "\n") && !needsEscapes.MatchString(string(text)) {
			keys.Set(key, paragraph(text))
		}
	}
	return keys
}

// writeTOML writes the config with its cells: as their recipe, or as RLE.
// Only RLE holds a generation, so a world past its start has RLE even if it is empty.
func (c *Config) writeTOML(w io.Writer, limit int64) error {
	head := c.tomlWithSeed(new(settings.Table))
	if recipe := c.recipe(); c.Generation == 0 && (recipe != "" || c.cells().Bounds().Empty()) {
		_, err := io.WriteString(w, head+recipe)
		return err
	}
	limit = min(limit, 8*maxInlineBytes)
	pattern := &patterns.Pattern{Dims: c.Topology.Dims(), Cells: c.expanded(limit).cells(), Generation: c.Generation}
	rle, err := rleKey(pattern, c.Rule.States(), limit)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s\n[seed]\n%s", head, rle)
	return err
}
