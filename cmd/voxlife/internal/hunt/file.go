package hunt

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/patterns/census"
)

const ledgerName = "ledger.json"

// The versions of the ledger's format. They differ only in the checksum, which one never has and the other always.
const (
	uncheckedVersion = 1
	ledgerVersion    = 2
)

// contents is what a ledger's file holds.
type contents struct {
	Version int `json:"version"`
	// Checksum is of the values and not of the file's bytes, so a change of line ends or of indents is no damage.
	Checksum string `json:"checksum,omitempty"`
	Plan     Plan   `json:"plan"`
	Shard    Shard  `json:"shard"`
	// Census is a search's tally, of the first soups of its shard.
	Census census.Tally `json:"census"`
	// Rules is a survey's results, in the order of the plan.
	Rules []Result `json:"rules,omitempty"`
	// Runs is a sweep's results, likewise.
	Runs []Run `json:"runs,omitempty"`
}

// sum returns the SHA-256 of all else, as compact JSON. A field that is added later must be left out while it is empty.
func (c *contents) sum() string {
	rest := *c
	rest.Checksum = ""
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(rest) // it has nothing that could fail
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

func (c *contents) write(dir string) error {
	c.Version = ledgerVersion
	c.Checksum = c.sum()
	text, err := json.MarshalIndent(c, "", " ")
	if err != nil {
		return err
	}
	return output.WriteText(filepath.Join(dir, ledgerName), string(text)+"\n")
}

// read returns the ledger of a folder, unless it is damaged.
func read(dir string, limits Limits) (*contents, error) {
	path := filepath.Join(dir, ledgerName)
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	const copiesToRead = 3
	if err := limits.checkLedger(copiesToRead * info.Size()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var header struct{ Version int }
	if err := json.Unmarshal(text, &header); err != nil {
		return nil, damaged(path, err)
	}
	if header.Version > ledgerVersion {
		return nil, fmt.Errorf("%s has format version %d, and this Voxlife reads up to version %d",
			path, header.Version, ledgerVersion)
	}
	c, err := decode(text)
	if err != nil {
		return nil, damaged(path, err)
	}
	if c.Version == uncheckedVersion {
		return c, c.checkResults(path, limits)
	}
	return c, nil
}

func damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged: %w; nothing was changed, so restore a copy, or start again in another folder",
		path, cause)
}

func decode(text []byte) (*contents, error) {
	c := new(contents)
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields() // a damaged key would otherwise leave its value at zero
	if err := decoder.Decode(c); err != nil {
		return nil, err
	}
	switch {
	case c.Version < uncheckedVersion:
		return nil, errors.New("it has no format version")
	case c.Version == uncheckedVersion && c.Checksum == "" && c.Plan.Kind != KindSweep:
		// That version has no checksum, and had no sweeps. Its objects are run instead.
	case c.Checksum == "":
		return nil, errors.New("its checksum is missing")
	case c.Checksum != c.sum():
		return nil, errors.New("its checksum does not match")
	}
	if !c.planHoldsTogether() {
		return nil, errors.New("its plan does not hold together")
	}
	return c, c.checkProgress()
}

// notes says what the user should know of a ledger that has been read.
func (c *contents) notes(dir string) []string {
	if c.Version != uncheckedVersion {
		return nil
	}
	return []string{filepath.Join(dir, ledgerName) +
		" is of a format with no checksum; its objects were checked, and its counts are taken on trust"}
}
