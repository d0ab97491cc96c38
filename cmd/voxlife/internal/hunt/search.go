package hunt

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world/space"
)

// Search runs the shard's remaining soups in rounds, each of which is counted whole or not at all. It calls progress after each.
func (l *Ledger) Search(ctx context.Context, threads int, progress func()) error {
	config, err := l.config(0)
	if err != nil {
		return err
	}
	searcher, err := census.NewSearcher(config.Rule, l.Plan.Series, threads)
	if err != nil {
		return err
	}
	for round := int64(16 * threads); ; {
		done, total := l.Progress()
		if done == total {
			return nil
		}
		numbers := make([]int64, min(round, total-done))
		for i := range numbers {
			numbers[i] = l.Shard.item(done + int64(i))
		}
		began := time.Now()
		tally, err := searcher.Run(ctx, numbers)
		if err != nil {
			return err
		}
		if l.Census.Add(tally); time.Since(began) < saveEvery/3 {
			round *= 2
		}
		progress()
		if err := l.saveIfDue(); err != nil {
			return err
		}
	}
}

const (
	objectsDir = "objects"
	// An object is rare if it comes once, or less than once in so many soups.
	rareOnceIn = 1000
	maxRare    = 200
)

// objectFile returns where in the folder an object is saved, if it is a ship or among the rarest, and otherwise "".
// The soup that makes it is beside it, with -soup before the extension.
func (l *Ledger) objectFile(index int) string {
	entry := l.Census.Objects[index]
	rare := (entry.Count == 1 || entry.Count*rareOnceIn < l.Census.Soups) && index >= len(l.Census.Objects)-maxRare
	if !patterns.IsCode(entry.Code) || !rare && entry.Kind != census.Spaceship {
		return ""
	}
	name := entry.Code
	if len(name) > 60 {
		name = fmt.Sprintf("%s-%08x", name[:50], crc32.ChecksumIEEE([]byte(name)))
	}
	return filepath.Join(objectsDir, name+".rle")
}

// A Report is a search's census, with a soup that makes each object.
type Report struct {
	Rule    string    `json:"rule"`
	Soups   int64     `json:"soups"`
	Objects []Finding `json:"objects"`
}

// A Finding is one kind of object in a [Report].
type Finding struct {
	census.Entry
	SoupRLE string `json:"soup_rle"`
	File    string `json:"file,omitempty"`
}

// Report returns the search's census so far.
func (l *Ledger) Report() (Report, error) {
	config, err := l.config(0)
	if err != nil {
		return Report{}, err
	}
	report := Report{config.RuleName(), l.Census.Soups, []Finding{}}
	for i, entry := range l.Census.Objects {
		var rle strings.Builder
		config.Name, config.Cells = "", l.Plan.Series.Soup(entry.Soup)
		if _, err := config.Write(&rle, ".rle", space.NoLimit); err != nil {
			return report, err
		}
		report.Objects = append(report.Objects, Finding{entry, rle.String(), l.objectFile(i)})
	}
	return report, nil
}

func (l *Ledger) writeReport() error {
	report, err := l.Report()
	if err != nil {
		return err
	}
	return writeJSON(filepath.Join(l.dir, "census.json"), report)
}

func writeConfig(path string, config *configs.Config) error {
	return output.Write(path, func(w io.Writer) error {
		_, err := config.Write(w, path, space.NoLimit)
		return err
	})
}

func (l *Ledger) writeObjects() error {
	config, err := l.config(0)
	if err != nil {
		return err
	}
	if err := cmp.Or(os.MkdirAll(filepath.Join(l.dir, objectsDir), 0o777), writeConfig(filepath.Join(l.dir, "rule.toml"), config), l.writeReport()); err != nil {
		return err
	}
	var written []string
	for i, entry := range l.Census.Objects {
		file := l.objectFile(i)
		if file == "" {
			continue
		}
		pattern, err := patterns.DecodeCode(entry.Code)
		if err != nil {
			return err
		}
		object, soup := *config, *config
		object.Name, object.Description, object.Cells = entry.Code, entry.String(), pattern.Cells
		soup.Name, soup.Description, soup.Cells = fmt.Sprint("Soup ", entry.Soup), "It makes "+entry.Code, l.Plan.Series.Soup(entry.Soup)
		path := filepath.Join(l.dir, file)
		written = append(written, path, strings.TrimSuffix(path, ".rle")+"-soup.rle")
		if err := cmp.Or(writeConfig(path, &object), writeConfig(written[len(written)-1], &soup)); err != nil {
			return err
		}
	}
	// What was rare in a shorter search may no longer be.
	old, _ := os.ReadDir(filepath.Join(l.dir, objectsDir))
	for _, file := range old {
		path, code := filepath.Join(l.dir, objectsDir, file.Name()), strings.TrimSuffix(strings.TrimSuffix(file.Name(), ".rle"), "-soup")
		if !slices.Contains(written, path) && slices.ContainsFunc(l.Census.Objects, func(e census.Entry) bool { return e.Code == code }) {
			_ = os.Remove(path) // left there, it is still true
		}
	}
	return nil
}
