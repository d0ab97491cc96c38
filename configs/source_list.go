package configs

// This file picks one pattern from a file that holds several, as in animals.json#O2u.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// cutPick splits a path into that of a file which exists, and what follows a # after that.
func cutPick(path string) (file, pick string, ok bool) {
	for i, c := range path {
		if c == '#' && isFile(path[:i]) {
			return path[:i], path[i+1:], true
		}
	}
	return "", "", false
}

// openPick opens the pattern of a list that has a key, or failing that a name.
func openPick(file, pick string, limit int64) (*origin, error) {
	o, err := openFile(file, limit)
	if err != nil {
		return nil, err
	}
	if o.pattern == nil || o.pattern.List == nil {
		return nil, fmt.Errorf("%s is no list of patterns, so #%s picks nothing", file, pick)
	}
	list := o.pattern.List
	index := slices.IndexFunc(list, func(e patterns.Entry) bool { return e.Key == pick })
	if index < 0 {
		index = slices.IndexFunc(list, func(e patterns.Entry) bool {
			return strings.EqualFold(e.Key, pick) || pick != "" && settings.Fold(e.Name) == settings.Fold(pick)
		})
	}
	if index < 0 {
		return nil, noSuchPick(o, pick)
	}
	picked := *list[index].Pattern
	picked.List = list
	o.pattern, o.pick = &picked, list[index].Key
	o.name += "#" + o.pick
	return o, nil
}

func noSuchPick(o *origin, pick string) error {
	for _, note := range o.pattern.Notes {
		if reason, isLeftOut := strings.CutPrefix(note, pick+" is left out: "); isLeftOut {
			return fmt.Errorf("%s#%s: %s", o.name, pick, reason)
		}
	}
	var words []string
	for _, entry := range o.pattern.List {
		words = append(words, entry.Key, entry.Name)
	}
	hint := suggestion(pick, words)
	if hint == "" {
		hint = fmt.Sprintf("; `voxlife list %s` shows the codes", o.file)
	}
	return fmt.Errorf("%s has no pattern %q%s", o.name, pick, hint)
}

// passOverUnrunnable goes on to the first pattern of a list whose rule is within the limits, if there is one.
func passOverUnrunnable(o *origin) {
	first := o.pattern
	for _, entry := range first.List {
		_, _, err := rules.Parse(entry.Rule, entry.Dims)
		if err != nil {
			first.Notes = append(first.Notes, fmt.Sprintf("%s is passed over: %v", entry.Key, err))
			continue
		}
		runnable := *entry.Pattern
		runnable.List, runnable.Notes = first.List, first.Notes
		o.pattern = &runnable
		return
	}
}

// adoptList keeps the other patterns of a file, and tells of them if none was picked.
func (l *loader) adoptList(o *origin) {
	list := o.pattern.List
	if len(list) < 2 {
		return
	}
	l.List = list
	if o.pick == "" {
		note := fmt.Sprintf("%s is one of %d patterns", cmp.Or(o.pattern.Name, "this"), len(list))
		if o.file != "" {
			note += fmt.Sprintf("; pick another as in %s#%s", o.file, list[len(list)-1].Key)
		}
		l.Notes = append(l.Notes, note)
	}
}
