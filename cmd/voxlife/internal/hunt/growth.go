package hunt

// This file saves the soups of a search that did not settle.

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns/census"
)

const growthDir = "growth"

func growthName(g census.Growth) string {
	if g.Period == 0 {
		return string(g.Kind)
	}
	return fmt.Sprintf("%s-p%d-gain%d", g.Kind, g.Period, g.Gain)
}

// growthFile returns where in the folder one of the soups of a growth is saved.
func growthFile(g census.Growth, soup int64) string {
	return filepath.Join(growthDir, fmt.Sprintf("%s-soup-%d.rle", growthName(g), soup))
}

// A growthFinding is one kind of growth in a report.
type growthFinding struct {
	census.Growth
	Files []string `json:"files"`
}

func (l *Ledger) growthFindings() []growthFinding {
	findings := []growthFinding{}
	for _, growth := range l.Census.Growth {
		f := growthFinding{Growth: growth}
		for _, soup := range growth.Soups {
			f.Files = append(f.Files, growthFile(growth, soup))
		}
		findings = append(findings, f)
	}
	return findings
}

func (l *Ledger) writeGrowth(rule *configs.Config) error {
	for _, growth := range l.Census.Growth {
		if err := os.MkdirAll(filepath.Join(l.dir, growthDir), 0o777); err != nil {
			return err
		}
		for _, number := range growth.Soups {
			path := filepath.Join(l.dir, growthFile(growth, number))
			if err := l.writeSoup(path, rule, number, growth.String()); err != nil {
				return err
			}
		}
	}
	return nil
}
