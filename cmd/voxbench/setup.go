package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// sources has the baselines in C and Python, and the same rules as configs.
//
//go:embed testdata
var sources embed.FS

// A setup is the programs to time, and a temporary folder in which they run.
type setup struct {
	voxlife, dir string
	// variables are added to the programs' environment.
	variables []string
}

const yardstickForAVX2 = "yardstick-avx2"

// with returns the setup with one more variable, given as NAME=VALUE.
func (s *setup) with(variable string) *setup {
	changed := *s
	changed.variables = append(slices.Clone(s.variables), variable)
	return &changed
}

func newSetup(program string) (*setup, error) {
	voxlife, err := filepath.Abs(program)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "voxbench")
	if err != nil {
		return nil, err
	}
	s := &setup{voxlife: voxlife, dir: dir}
	if err := s.buildBaselines(); err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *setup) remove() { _ = os.RemoveAll(s.dir) }

func (s *setup) buildBaselines() error {
	files, _ := fs.Sub(sources, "testdata")
	if err := os.CopyFS(s.dir, files); err != nil {
		return err
	}
	for _, name := range []string{"yardstick", "states"} {
		if _, err := s.output("cc", "-O3", "-march=native", "-o", name, name+".c"); err != nil {
			return err
		}
	}
	_, err := s.output("cc", "-O3", "-march=haswell", "-o", yardstickForAVX2, "yardstick.c")
	return err
}

// output runs a program, and returns what it prints.
func (s *setup) output(program string, args ...string) ([]byte, error) {
	command := exec.Command(program, args...)
	command.Dir = s.dir
	command.Env = append(os.Environ(), s.variables...)
	var complaint strings.Builder
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, strings.TrimSpace(complaint.String()))
	}
	return out, nil
}

// A summary is the JSON that voxlife or the yardstick prints.
type summary struct {
	Population     json.Number
	StepSeconds    float64 `json:"step_seconds"`
	CellsPerSecond float64 `json:"cells_per_second"`
}

func (s *setup) summary(program string, args ...string) (summary, error) {
	var printed summary
	out, err := s.output(program, args...)
	if err == nil {
		err = json.Unmarshal(out, &printed)
	}
	return printed, err
}
