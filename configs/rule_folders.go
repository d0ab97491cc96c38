package configs

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
)

// This file finds Golly's rule files. docs/golly.md gives the order.

// ruleSuffixes are in the order in which they are tried.
var ruleSuffixes = []string{".rule", ".table", ".tree"}

// Folders is a list of paths, which the zero value has none of. Unlike a slice, it lets [Overrides] be compared.
type Folders struct{ joined string }

// folderEnd follows each path, and can be part of none.
const folderEnd = "\x00"

// With returns the list with one more at its end.
func (f Folders) With(path string) Folders { return Folders{f.joined + path + folderEnd} }

func (f Folders) list() []string {
	paths := strings.Split(f.joined, folderEnd)
	return paths[:len(paths)-1]
}

// A ruleFinder knows where to look for a rule file.
type ruleFinder struct {
	// own has the user's folders, in order. Those of an installed Golly come after them.
	own []string
	// base is what a relative path starts from.
	base      string
	maxMemory int64
}

// finder returns one that looks in the folders of the flags, then in some others, and then in the usual ones.
func (o *Overrides) finder(beside ...string) ruleFinder {
	folders := slices.Concat(o.RuleFolders.list(), beside)
	if settings, err := os.UserConfigDir(); err == nil {
		folders = append(folders, filepath.Join(settings, "voxlife", "rules"))
	}
	finder := ruleFinder{maxMemory: cmp.Or(o.MaxMemory, world.DefaultMaxMemory())}
	for _, folder := range folders {
		if !slices.Contains(finder.own, folder) {
			finder.own = append(finder.own, folder)
		}
	}
	return finder
}

// folders lists them all. Golly keeps the rules that its user has added apart from those that it comes with.
func (f ruleFinder) folders() []string {
	folders := slices.Clone(f.own)
	for _, place := range gollyUserPlaces {
		folder := os.ExpandEnv(place)
		if isFolder(folder) {
			folders = append(folders, filepath.Clean(folder))
		}
	}
	for _, golly := range GollyFolders() {
		folders = append(folders, filepath.Join(golly, "Rules"))
	}
	return folders
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// slashes keeps a name from leading out of a folder.
var slashes = strings.NewReplacer("/", "_", `\`, "_")

// filesNamed lists the files in some folders that a rule's name stands for, in order.
func filesNamed(name string, folders []string) []string {
	var paths []string
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // a folder that cannot be read has nothing to offer
		for _, suffix := range ruleSuffixes {
			path, found := findFile(folder, entries, slashes.Replace(name)+suffix)
			if found {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// findFile looks among a folder's entries. Letter case does not matter, as on the systems that
// most patterns come from, but the exact name comes first.
func findFile(folder string, entries []fs.DirEntry, name string) (path string, found bool) {
	i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) })
	if i < 0 {
		return "", false
	}
	exact, inAnyCase := filepath.Join(folder, name), filepath.Join(folder, entries[i].Name())
	if isFile(exact) {
		return exact, true
	}
	return inAnyCase, isFile(inAnyCase)
}

// isRulePath reports whether a rule is given as the path of its file.
func isRulePath(text string) bool {
	plain, _ := cutExtension(text, gzipSuffix)
	return slices.Contains(ruleSuffixes, strings.ToLower(filepath.Ext(plain)))
}

// byName returns the rule of the first file of a name that has transitions. Any before it give only their looks.
func (f ruleFinder) byName(name string) (source ruleSource, found bool) {
	paths := filesNamed(name, f.folders())
	if len(paths) == 0 {
		return ruleSource{}, false
	}
	var files ruleFiles
	for _, path := range paths {
		files.main = path
		text, err := readRuleFile(path, f.maxMemory)
		if err != nil || (rules.File{Text: text}).HasTransitions() {
			break
		}
		files.looks = cmp.Or(files.looks, path)
	}
	files.name = stemOf(files.main)
	files.shared = f.sharedLooks(name)
	return files.source(f.maxMemory), true
}

// byPath returns the rule of one file.
func (f ruleFinder) byPath(path string) ruleSource {
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.base, path)
	}
	isListed := f.leadsTo(path)
	f.own = append([]string{filepath.Dir(path)}, f.own...)
	source := ruleFiles{main: path, shared: f.sharedLooks(stemOf(path))}.source(f.maxMemory)
	source.isUnlisted = !isListed
	return source
}

// leadsTo reports whether a pattern that names the rule of a file would get that file.
func (f ruleFinder) leadsTo(path string) bool {
	text, _ := readRuleFile(path, f.maxMemory) // making the rule reports any error
	name := cmp.Or(rules.File{Text: text}.StatedName(), stemOf(path))
	if _, isBuiltIn := builtInFlatRule(name); isBuiltIn || isNotation(name) {
		return false
	}
	wanted, wantedErr := os.Stat(path)
	found, foundErr := os.Stat(cmp.Or(filesNamed(name, f.folders())...))
	return wantedErr == nil && foundErr == nil && os.SameFile(wanted, found)
}

// names lists those of the rule files in its folders.
func (f ruleFinder) names() []string {
	var names []string
	for _, folder := range f.folders() {
		entries, _ := os.ReadDir(folder) // a folder that cannot be read has nothing to offer
		for _, entry := range entries {
			if isRulePath(entry.Name()) {
				names = append(names, stemOf(entry.Name()))
			}
		}
	}
	return names
}

// sharedLooks returns the file from which a family of rules, such as Worm-1040512, takes what looks it lacks, or "".
func (f ruleFinder) sharedLooks(name string) string {
	hyphen := strings.LastIndex(name, "-")
	if hyphen < 0 {
		return ""
	}
	return cmp.Or(filesNamed(name[:hyphen]+"-shared", f.folders())...)
}

func stemOf(path string) string {
	plain, _ := cutExtension(filepath.Base(path), gzipSuffix)
	return strings.TrimSuffix(plain, filepath.Ext(plain))
}

// vonNeumannRules are built into Golly, so it has no files for them.
var vonNeumannRules = []string{"JvN29", "Nobili32", "Hutton32"}

// missing says where a rule's file was looked for, and how to add it.
func (f ruleFinder) missing(name string) error {
	where := fmt.Sprintf("there is no %s.rule, .table or .tree in %s",
		slashes.Replace(name), strings.Join(f.folders(), ", "))
	const how = "put its file in one of those, or name its folder with --rules"
	if slices.ContainsFunc(vonNeumannRules, func(known string) bool { return nameKey(known) == nameKey(name) }) {
		return fmt.Errorf("rule %q is one of the von Neumann rules that Golly has built in and Voxlife has not, "+
			"but a table of that name serves, such as the one in Golly's Rule Table Repository; %s; %s",
			name, where, how)
	}
	return fmt.Errorf("rule %q is no notation or preset, and %s; %s", name, where, how)
}
