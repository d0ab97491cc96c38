package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed testdata/yardstick.c
var yardstickSource []byte

// A setup is the programs to time, and a temporary folder in which they run.
type setup struct {
	voxlife, yardstick string
	dir                string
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
	s := &setup{voxlife: voxlife, yardstick: filepath.Join(dir, "yardstick"), dir: dir}
	if err := s.buildYardstick(); err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *setup) remove() { _ = os.RemoveAll(s.dir) }

func (s *setup) buildYardstick() error {
	source := s.yardstick + ".c"
	if err := os.WriteFile(source, yardstickSource, 0o600); err != nil {
		return err
	}
	_, err := s.output("cc", "-O3", "-march=native", "-o", s.yardstick, source)
	return err
}

// output runs a program, and returns what it prints.
func (s *setup) output(program string, args ...string) ([]byte, error) {
	command := exec.Command(program, args...)
	command.Dir = s.dir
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
