package configs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules/settings"
)

// An origin is what a SOURCE holds: a config, a pattern, or for a saved world, both.
type origin struct {
	name    string
	path    string // of a TOML file
	file    string // of any kind, as it was opened
	note    string
	doc     *document
	pattern *patterns.Pattern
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
	if named, err := openName(source); !errors.Is(err, errNoSuchName) {
		return named, err
	}
	names := presetKeys()
	for _, entry := range patterns.Library() {
		names = append(names, entry.Key)
	}
	switch hint := suggestion(source, names); {
	case statErr == nil:
		return nil, fmt.Errorf("%s is a folder; name a file in it", path)
	case !errors.Is(statErr, fs.ErrNotExist):
		return nil, statErr
	case strings.ContainsAny(source, `./\`):
		return nil, fmt.Errorf("%s: no such file", path)
	case hint != "":
		return nil, fmt.Errorf("%q is no file, preset or pattern%s", source, hint)
	}
	return nil, fmt.Errorf("%q is no file, preset or pattern; `voxlife list` shows the names", source)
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

var (
	tomlLine  = regexp.MustCompile(`(?mi)^\s*(\[\[?\s*(world|rule|seed|view|expect)\b|(name|description|(world|rule|seed)\.\w+)\s*=\s*["'\[\d])`)
	rleHeader = regexp.MustCompile(`(?mi)^\s*x\s*=\s*\d|^\s*(#Life|\[M2\]|!)`)
)

// isTOML goes by which comes first, since a config may hold RLE, and the comments after RLE may hold anything.
func isTOML(head []byte) bool {
	config, pattern := tomlLine.FindIndex(head), rleHeader.FindIndex(head)
	return config != nil && (pattern == nil || config[0] < pattern[0]) && !bytes.Contains(head, []byte{0})
}

// decode tells the kinds of file apart by content. The name only settles what a broken file was meant to be.
func decode(r io.Reader, name string, limit int64) (*origin, error) {
	content, err := patterns.Uncompress(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	o, extension := &origin{name: name}, filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	raw, _ := content.Peek(64 << 10)
	head, _ := io.ReadAll(patterns.PlainText(bytes.NewReader(raw)))
	switch {
	case bytes.HasPrefix(raw, []byte(savedMagic)):
		err = o.readSaved(content, limit)
	case bytes.HasPrefix(raw, []byte(pngMagic)):
		return decodePicture(content, name, limit)
	case isTOML(head):
		o.doc, err = readDocument(content, name)
		return o, err
	default:
		return decodePattern(content, name, extension, limit)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return o, nil
}

func decodePattern(content *bufio.Reader, name, extension string, limit int64) (*origin, error) {
	var seen bytes.Buffer
	var r io.Reader = content
	if extension == ".toml" {
		r = io.TeeReader(io.LimitReader(content, maxConfigBytes+1), &seen)
	}
	pattern, err := patterns.Decode(r, limit)
	switch {
	case extension == ".toml" && (err != nil || seen.Len() > maxConfigBytes):
		doc, err := readDocument(io.MultiReader(&seen, content), name)
		if err == nil && len(doc.root.Keys()) == 0 {
			err = fmt.Errorf("%s: the config is empty; `voxlife new` writes one to start from", name)
		}
		return &origin{name: name, doc: doc}, err
	case err == nil:
		return &origin{name: name, pattern: pattern}, nil
	case extension == ".voxlife":
		return nil, fmt.Errorf("%s: this is not a saved world, or it is damaged or cut short", name)
	}
	return nil, fmt.Errorf("%s: %w", name, err)
}
