package hunt

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

const (
	objectsDir = "objects"
	// An object is rare if it comes once, or less than once in so many soups.
	rareOnceIn = 1000
	maxRare    = 200
)

// objectFile returns where in the folder an object is saved, if it is a ship or among the rarest, and otherwise "".
func (l *Ledger) objectFile(index int) string {
	entry := l.Census.Objects[index]
	rare := entry.Count == 1 || entry.Count*rareOnceIn < l.Census.Soups
	amongRarest := rare && index >= len(l.Census.Objects)-maxRare
	isWorthSaving := amongRarest || entry.Kind == census.Spaceship
	if !isWorthSaving || !patterns.IsCode(entry.Code) {
		return ""
	}
	return filepath.Join(objectsDir, objectName(entry.Code)+".rle")
}

// objectName returns a code, or for one that is too long for a file's name, its start and a checksum.
func objectName(code string) string {
	const longestName, keptOfCode = 60, 50
	if len(code) <= longestName {
		return code
	}
	return fmt.Sprintf("%s-%08x", code[:keptOfCode], crc32.ChecksumIEEE([]byte(code)))
}

// soupFile names the soup that makes the object of a file.
func soupFile(objectFile string) string { return strings.TrimSuffix(objectFile, ".rle") + "-soup.rle" }

// A report is a search's census, with a soup that makes each object.
type report struct {
	Rule       string          `json:"rule"`
	Dimensions int             `json:"dimensions"`
	Soups      int64           `json:"soups"`
	Growth     []growthFinding `json:"growth"`
	// Objects must be the last field: see WriteReport.
	Objects []Finding `json:"objects"`
}

// A Finding is one kind of object in a report.
type Finding struct {
	census.Entry
	catalog.Mark
	SoupRLE string `json:"soup_rle"`
	File    string `json:"file,omitempty"`
}

// Findings returns a search's objects, the commonest first, as yet without their soups.
func (l *Ledger) Findings(known *catalog.Catalog, rule rules.Rule) []Finding {
	findings := make([]Finding, len(l.Census.Objects))
	for i, entry := range l.Census.Objects {
		mark := known.Mark(&entry.Object, rule)
		findings[i] = Finding{Entry: entry, Mark: mark, File: l.objectFile(i)}
	}
	return findings
}

// A KindCount is how many kinds of object a search has found, and how many of those are ships.
type KindCount struct{ Objects, KnownShips, UnlistedShips int }

// CountKinds counts those among some findings.
func CountKinds(findings []Finding) (count KindCount) {
	for _, f := range findings {
		if f.Kind != census.Unsettled {
			count.Objects++
		}
		switch {
		case f.Kind == census.Spaceship && f.Known:
			count.KnownShips++
		case f.Kind == census.Spaceship:
			count.UnlistedShips++
		}
	}
	return count
}

// Ships says how many of them are known.
func (c KindCount) Ships() string {
	return fmt.Sprintf("%d known, and %d not listed", c.KnownShips, c.UnlistedShips)
}

// WriteReport writes the search's census so far as one JSON object, on one line unless it is indented.
// The soups together may be far larger than the ledger, so they are made and written one at a time.
func (l *Ledger) WriteReport(w io.Writer, known *catalog.Catalog, indented bool) error {
	config, err := l.Config(0)
	if err != nil {
		return err
	}
	empty := report{
		Rule:       config.RuleName(),
		Dimensions: config.Topology.Dims(),
		Soups:      l.Census.Soups,
		Growth:     l.growthFindings(),
		Objects:    []Finding{},
	}
	marshalReport := func() ([]byte, error) { return json.Marshal(empty) }
	marshalFinding := func(f Finding) ([]byte, error) { return json.Marshal(f) }
	beforeFinding, afterFindings := "", ""
	if indented {
		marshalReport = func() ([]byte, error) { return json.MarshalIndent(empty, "", " ") }
		marshalFinding = func(f Finding) ([]byte, error) { return json.MarshalIndent(f, "  ", " ") }
		beforeFinding, afterFindings = "\n  ", "\n "
	}
	frame, err := marshalReport()
	if err != nil {
		return err
	}
	end := bytes.LastIndexByte(frame, ']') // of the empty list of objects, into which they are written
	if _, err := w.Write(frame[:end]); err != nil {
		return err
	}
	config.Name = ""
	separator := ""
	for _, f := range l.Findings(known, config.Rule) {
		var rle strings.Builder
		config.Cells = l.Plan.Series.Soup(f.Soup)
		if _, err := config.Write(&rle, ".rle", space.NoLimit); err != nil {
			return err
		}
		f.SoupRLE = rle.String()
		text, err := marshalFinding(f)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%s%s%s", separator, beforeFinding, text); err != nil {
			return err
		}
		separator = ","
	}
	_, err = fmt.Fprintf(w, "%s%s\n", afterFindings, frame[end:])
	return err
}

func writeConfig(path string, config *configs.Config) error {
	return output.Write(path, func(w io.Writer) error {
		_, err := config.Write(w, path, space.NoLimit)
		return err
	})
}

// writeFindings writes the files of a search.
func (l *Ledger) writeFindings(known *catalog.Catalog) error {
	config, err := l.Config(0)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(l.dir, objectsDir), 0o777); err != nil {
		return err
	}
	if err := writeConfig(filepath.Join(l.dir, "rule.toml"), config); err != nil {
		return err
	}
	writeReport := func(w io.Writer) error { return l.WriteReport(w, known, true) }
	if err := output.Write(filepath.Join(l.dir, "census.json"), writeReport); err != nil {
		return err
	}
	common := map[string]bool{}
	findings := l.Findings(known, config.Rule)
	for _, f := range findings {
		if f.File == "" {
			common[objectName(f.Code)] = true
		} else if err := l.writeObject(filepath.Join(l.dir, f.File), config, f.Entry); err != nil {
			return err
		}
	}
	l.removeObjects(common)
	if err := l.writeGrowth(config); err != nil {
		return err
	}
	return l.writeSearchPage(config, findings)
}

func (l *Ledger) writeObject(path string, rule *configs.Config, entry census.Entry) error {
	pattern, err := patterns.DecodeCode(entry.Code)
	if err != nil {
		return err
	}
	object := *rule
	object.Name = entry.Code
	object.Description = entry.String()
	object.Cells = pattern.Cells
	if err := writeConfig(path, &object); err != nil {
		return err
	}
	return l.writeSoup(soupFile(path), rule, entry.Soup, "It makes "+entry.Code)
}

func (l *Ledger) writeSoup(path string, rule *configs.Config, number int64, description string) error {
	soup := *rule
	soup.Name = fmt.Sprint("Soup ", number)
	soup.Description = description
	soup.Cells = l.Plan.Series.Soup(number)
	return writeConfig(path, &soup)
}

// removeObjects removes the files of objects with these names, which a shorter search may have found rare.
func (l *Ledger) removeObjects(names map[string]bool) {
	files, _ := os.ReadDir(filepath.Join(l.dir, objectsDir))
	for _, file := range files {
		if names[strings.TrimSuffix(strings.TrimSuffix(file.Name(), ".rle"), "-soup")] {
			_ = os.Remove(filepath.Join(l.dir, objectsDir, file.Name())) // left there, it is still true
		}
	}
}
