package configs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// An origin is what a SOURCE holds: a rule file, a config, a pattern, or for a saved world, both of those.
type origin struct {
	name    string
	path    string // of a TOML file
	file    string // of any kind, as it was opened
	pick    string // the key that was asked for, in a file of several patterns
	note    string
	doc     *document
	pattern *patterns.Pattern
	rule    *rules.File
}

// open reads a file, standard input, a preset, a library pattern or an apgcode. Relative paths start from dir.
func open(source, dir string, stdin io.Reader, limit int64) (*origin, error) {
	if source == "-" && stdin != nil {
		return decode(stdin, "standard input", limit)
	}
	path := source
	if !filepath.IsAbs(path) && dir != "" {
		path = filepath.Join(dir, path)
	}
	info, statErr := os.Stat(path)
	if statErr == nil && !info.IsDir() && dir != embeddedDir {
		return openFile(path, limit)
	}
	if file, pick, ok := cutPick(path); ok && dir != embeddedDir {
		return openPick(file, pick, limit)
	}
	if named, err := openName(source); !errors.Is(err, errNoSuchName) {
		return named, err
	}
	return nil, explainMissing(source, path, statErr)
}

// explainMissing says why a source, which would be at a path, is nothing that can be opened.
func explainMissing(source, path string, statErr error) error {
	names := presetKeys()
	for _, entry := range patterns.Library() {
		names = append(names, entry.Key)
	}
	_, _, ruleErr := rules.Parse(source, 2)
	switch hint := suggestion(source, names); {
	case statErr == nil:
		return fmt.Errorf("%s is a folder; name a file in it", path)
	case !errors.Is(statErr, fs.ErrNotExist):
		return statErr
	case ruleErr == nil:
		return fmt.Errorf("%q is a rule, and no file; give it as --rule, with --soup 0.3 or a pattern", source)
	case strings.ContainsAny(source, `./\`):
		return fmt.Errorf("%s: no such file", path)
	case hint != "":
		return fmt.Errorf("%q is no file, preset or pattern%s", source, hint)
	}
	return fmt.Errorf("%q is no file, preset or pattern; `voxlife list` shows the names", source)
}

func openFile(path string, limit int64) (*origin, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	o, err := decode(file, path, limit)
	if err != nil {
		return nil, err
	}
	o.file = path
	if o.doc != nil && o.pattern == nil && o.note == "" {
		o.path, o.doc.dir = path, filepath.Dir(path)
	}
	return o, nil
}

var errNoSuchName = errors.New("no preset or pattern has that name")

func openName(name string) (*origin, error) {
	if preset := presetDocument(name); preset != nil {
		return &origin{name: preset.name, doc: preset}, nil
	}
	for _, entry := range patterns.Library() {
		if settings.Fold(entry.Key) == settings.Fold(name) {
			pattern := *entry.Pattern
			return &origin{name: entry.Key, pattern: &pattern}, nil
		}
	}
	if patterns.IsCode(name) {
		pattern, err := patterns.DecodeCode(name)
		return &origin{name: name, pattern: pattern}, err
	}
	return nil, errNoSuchName
}

// sniffBytes is how much of a file is looked at to tell whether it holds a config.
const sniffBytes = 64 << 10

// decode tells the kinds of file apart by content. The name only settles what a broken file was meant to be.
func decode(r io.Reader, name string, limit int64) (*origin, error) {
	content, err := patterns.Uncompress(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	raw, _ := content.Peek(sniffBytes)
	text, _ := io.ReadAll(patterns.PlainText(bytes.NewReader(raw)))
	for _, f := range formats {
		if f.recognize(raw, text) {
			return f.read(content, name, limit)
		}
	}
	if read := formatOf(name).readUnrecognized; read != nil {
		return read(content, name, limit)
	}
	return readPattern(content, name, limit)
}

func readPattern(content io.Reader, name string, limit int64) (*origin, error) {
	pattern, err := patterns.Decode(content, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	o := &origin{name: name, pattern: pattern}
	passOverUnrunnable(o)
	return o, nil
}
