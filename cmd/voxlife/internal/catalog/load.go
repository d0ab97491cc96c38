package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// longestPeriod is how many generations an entry of the user's is given to repeat.
const longestPeriod = 1000

var errNoObject = fmt.Errorf("its cells do not come back within %d generations", longestPeriod)

// Load returns the built-in catalog with the user's added: the files and folders of paths, and then
// voxlife/catalog in the configuration folder. Of the overrides it takes the rule folders and the memory limit.
func Load(ctx context.Context, paths []string, overrides configs.Overrides) (*Catalog, error) {
	l := loader{Catalog: BuiltIn(), identifiers: map[ruleKey]ruleInUse{}}
	l.overrides = configs.Overrides{RuleFolders: overrides.RuleFolders, MaxMemory: overrides.MaxMemory}
	if l.overrides.MaxMemory == 0 {
		l.overrides.MaxMemory = world.DefaultMaxMemory()
	}
	if settings, err := os.UserConfigDir(); err == nil {
		usual := filepath.Join(settings, "voxlife", "catalog")
		if _, err := os.Stat(usual); err == nil {
			paths = append(slices.Clone(paths), usual)
		}
	}
	for _, path := range paths {
		if err := l.addPath(ctx, path); err != nil {
			return nil, fmt.Errorf("the catalog %w", err)
		}
	}
	return l.Catalog, nil
}

type loader struct {
	*Catalog
	overrides   configs.Overrides
	identifiers map[ruleKey]ruleInUse
}

type ruleKey struct {
	text string
	dims int
}

type ruleInUse struct {
	*census.Identifier
	rule rules.Rule
}

func (l *loader) addPath(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return unreadable(path, err)
	}
	if !info.IsDir() {
		return l.addFile(ctx, path)
	}
	var others []string
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if file.IsDir() || !mayHoldObjects(file.Name()) {
			return nil
		}
		err = l.addFile(ctx, filepath.Join(path, name))
		if errors.Is(err, errNoObject) {
			others = append(others, name)
			return nil
		}
		return err
	})
	if len(others) > 0 {
		l.Notes = append(l.Notes, fmt.Sprintf("the catalog %s passes over what is no single object: "+
			"%d of its files, such as %s", path, len(others), others[0]))
	}
	return err
}

// unreadable names a path, and why the system could not open it.
func unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file or folder", path)
	}
	return fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

// notObjects matches hidden files, and the reports and soups in a search's folder.
var notObjects = regexp.MustCompile(`^\.|\.json$|-soup(-\d+)?\.rle$`)

func mayHoldObjects(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".gz")
	return slices.Contains(patterns.ReadSuffixes(), filepath.Ext(name)) && !notObjects.MatchString(name)
}

func (l *loader) addFile(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	first, err := patterns.Decode(file, l.overrides.MaxMemory)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if first.List == nil {
		if err := l.addPattern(ctx, first, ""); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	for _, entry := range first.List {
		err := l.addPattern(ctx, entry.Pattern, entry.Code)
		if errors.Is(err, errNoObject) {
			err = errors.New(err.Error()) // so that a folder does not pass over a list for a wrong row
		}
		if err != nil {
			return fmt.Errorf("%s: %.60s under %.60s: %w", path, entry.Key, entry.Rule, err)
		}
	}
	return nil
}

// addPattern runs a pattern to learn its code. So it may be in any phase and face any way,
// and a mistake in a row is found now, and not taken for a new ship later.
func (l *loader) addPattern(ctx context.Context, p *patterns.Pattern, statedCode string) error {
	id, err := l.identifierFor(p)
	if err != nil {
		return err
	}
	w, err := world.New(world.Setup{
		Topology:   space.Infinite(p.Dims),
		Rule:       id.rule,
		Generation: p.Generation,
		Cells:      p.Cells,
		Options:    world.Options{Threads: 1, Brief: true, MaxMemory: l.overrides.MaxMemory},
	})
	if err != nil {
		return err
	}
	defer w.Close()
	object, after, err := id.Identify(ctx, w, generationsFor(statedCode))
	if err != nil {
		return err
	}
	statedPrefix, _, _ := strings.Cut(statedCode, "_")
	switch {
	case object.Code == "" || after > 0:
		return errNoObject
	case statedCode != "" && !strings.HasPrefix(object.Code, statedPrefix+"_"):
		return fmt.Errorf("its cells are no %s, but %.60s", statedPrefix, object.Code)
	}
	entry := listing{name: p.Name, finder: p.Author, rule: id.rule, ruleName: p.Rule}
	if notation := rules.Notation(id.rule); notation != "" {
		entry.ruleName = notation
	}
	if patterns.IsCode(entry.name) {
		entry.name = ""
	}
	l.add(object.Code, entry)
	return nil
}

var periodOfCode = regexp.MustCompile(`^x[pq](\d{1,9})`)

// generationsFor returns how long a pattern is followed. A code states its period, which spares a long wait for a wrong
// row that explodes. There is room to spare, so that a period that is a little off can be told for what it is.
func generationsFor(statedCode string) int64 {
	const spare = 100
	if statedCode == "" {
		return longestPeriod
	}
	period := int64(1) // of a still life
	if match := periodOfCode.FindStringSubmatch(statedCode); match != nil {
		period, _ = strconv.ParseInt(match[1], 10, 64)
	}
	return min(4*period+spare, longestPeriod)
}

func (l *loader) identifierFor(p *patterns.Pattern) (ruleInUse, error) {
	key := ruleKey{p.Rule + p.RuleText, p.Dims}
	if id, isMade := l.identifiers[key]; isMade {
		return id, nil
	}
	rule, err := l.overrides.RuleOf(p)
	if err != nil {
		return ruleInUse{}, err
	}
	l.identifiers[key] = ruleInUse{census.NewIdentifier(rule, p.Dims), rule}
	return l.identifiers[key], nil
}
