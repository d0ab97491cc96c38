//go:build linux && cgo && !nopanels && amd64

package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// A limit is tried just under what the docs state, where it must work, and far over, where it must be refused.
type limit struct {
	name string
	// command has a %s for the value, or if there is a file, for its name.
	command     string
	under, over int64
	// file, if set, makes the text of a file from the value.
	file   func(value int64) string
	suffix string
}

func repeat(text string, times int64) string { return strings.Repeat(text, int(times)) }

// filled makes a file by putting the value into a format.
func filled(format string) func(int64) string {
	return func(value int64) string { return fmt.Sprintf(format, value) }
}

// padded makes a file of so many bytes, by adding a filler to its start.
func padded(start, filler string) func(int64) string {
	return func(bytes int64) string { return start + repeat(filler, (bytes-int64(len(start)))/int64(len(filler))) }
}

func formulaConfig(next string) string {
	return "world.size = [16, 16]\nseed.soup = 0.5\n[rule]\nstates = 256\nnext = '" + next + "'"
}

func differentSums(n int64) string {
	next := "0"
	for i := range n {
		next += fmt.Sprintf("+neighbors(%d)", i)
	}
	return formulaConfig(next)
}

const (
	runFile   = "run %s -n 1"
	creature  = `{"code": "A", "params": {"R": %d, "T": 10, "b": "1", "m": 0.15, "s": 0.02}, "cells": "3yO!"}`
	leniaRule = "world.size = [32, 32]\nseed.soup = 0.5\n[rule]\nkind = 'lenia'\n"
	lifeRule  = "rule.notation = 'Life'\n"
)

var flagLimits = []limit{
	{name: "a side", command: "run glider --size %sx9 -n 1", under: 1<<61 - 1, over: 1<<63 - 1},
	{name: "a 2D radius", command: "run --rule R%s,C2,S9-99,B99 --pattern glider -n 1", under: 500, over: 5e8},
	{name: "a 3D radius", command: "run --rule R%s,C2,S9-99,B99 --pattern 4555-glider -n 1", under: 50, over: 5000},
	{name: "a tent's radius", command: "run glider --rule R%s,C2,S9-99,B99,NG -n 1", under: 50, over: 500},
	{name: "states", command: "run glider --rule B3/S23/C%s -n 1", under: 256, over: 1e11},
	{name: "generations", command: "run block -n %se18", under: 9, over: 1e12},
	{name: "threads", command: "run glider --threads %s -n 1", under: 4096, over: 1e8},
	{
		name:    "memory",
		command: "run --rule B4/S4 --size %sx576x576 --soup 0.3 -n 1 --max-memory 64MiB", under: 576, over: 1e9,
	},
	{name: "a picture's side", command: "render glider --height 16 --width %s -o a.png", under: 32768, over: 1e8},
	{
		name:    "samples",
		command: "render 4555-glider --width 16 --height 16 --bounces 1 --samples %s -o a.png", under: 65536, over: 1e9,
	},
	{
		name:    "bounces",
		command: "render 4555-glider --width 16 --height 16 --samples 1 --bounces %s -o a.png", under: 64, over: 1e9,
	},
	{
		name:    "a history's depth",
		command: "render glider -n 9 --layout spacetime --width 64 --height 64 --depth %s -o a.png",
		under:   10_000, over: 1e9,
	},
	{
		name:    "a search's soup",
		command: "search --rule Life --soups 1 --max-generations 24 --soup-size 512x%s", under: 512, over: 1e7,
	},
	{
		name:    "a sweep's values",
		command: "sweep ising --size 8x8 -n 1 --seeds 1 --over temperature=1:%s:1", under: 1000, over: 1e9,
	},
	{
		name:    "a sweep's runs",
		command: "sweep --rule Life --size 4x4 -n 1 --over soup=0.5 --seeds %s", under: 100_000, over: 1e12,
	},
}

var fileLimits = []limit{
	{"a config's bytes", runFile, 16 << 20, 64 << 20, padded("name = 'a'\n#", "-"), ".toml"},
	{"axes", runFile, 6, 600, func(n int64) string {
		return lifeRule + "seed.soup = 0.3\nworld.size = [" + repeat("2,", n) + "]"
	}, ".toml"},
	{"a coordinate", runFile, 1 << 60, 1<<63 - 1, filled("x,y\n0,%d"), ".csv"},
	{"a run of RLE", runFile, 4e6, 4e15, filled("x = 1, y = 1\n%do!"), ".rle"},
	{"a dense file's cells", "convert %s a.cells.gz", 13_000, 13e9, filled("x,y\n0,0\n130000,%d"), ".csv"},

	{"a formula's length", runFile, 10_000, 1e7, func(n int64) string {
		return formulaConfig(padded("self", "+x")(n))
	}, ".toml"},
	{"a formula's brackets", runFile, 100, 4000, func(n int64) string {
		return formulaConfig(repeat("(", n) + "self" + repeat(")", n))
	}, ".toml"},
	{"a formula's sums", runFile, 64, 256, differentSums, ".toml"},
	{"a formula's offset", runFile, 500, 1e12, filled(formulaConfig("at(%d, 0)")), ".toml"},
	{"weights", runFile, 1 << 22, 1 << 50, filled(
		"seed.soup = 0.5\n[rule]\nbirth = 1\nsurvive = 1\nneighborhood = 'custom'\noffsets = [[1, 0]]\nweights = [%d]",
	), ".toml"},
	{"a block rule's table", runFile, 256, 1 << 20, func(n int64) string {
		return "seed.soup = 0.5\n[rule]\nkind = 'block'\ntable = [" + repeat("0,", n) + "]"
	}, ".toml"},

	{"a seed's parts", runFile, 1000, 100_000, func(n int64) string {
		return lifeRule + repeat("[[seed]]\npattern = 'glider'\n", n)
	}, ".toml"},
	{"advance", runFile, 10_000, 1e12, filled(lifeRule + "seed = { pattern = 'glider', advance = %d }"), ".toml"},

	{"a rule file's states", runFile, 256, 1e11, filled(
		"@RULE A\n@TABLE\nn_states:%d\nneighborhood:Moore\nsymmetries:permute\n0,1,1,1,0,0,0,0,0,1\n",
	), ".rule"},
	{"a tree's nodes", runFile, 5, 1e12, filled(
		"num_states=2\nnum_neighbors=4\nnum_nodes=%d\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n",
	), ".tree"},
	{"MCell's states", runFile, 256, 1e11, filled("#MCell 4.20\n#GAME Generations\n#RULE 23/3/%d\n#L 3A\n"), ".mcl"},
	{"a run of MCell", runFile, 4e6, 4e15, filled("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L %dA\n"), ".mcl"},

	{"Lenia's peaks", runFile, 16, 1e6, func(n int64) string {
		return leniaRule + "radius = 32\npeaks = [" + repeat("1,", n) + "]"
	}, ".toml"},
	{"Lenia's steps", runFile, 255, 1e12, filled(leniaRule + "steps = %d"), ".toml"},
	{"a creature's radius", runFile, 500, 1e12, filled(creature), ".json"},
	{"a creature file's bytes", runFile, 64 << 20, 256 << 20, padded(fmt.Sprintf(creature, 5), " "), ".json"},
	{
		"a catalog's bytes", "identify glider --catalog %s", 64 << 20, 256 << 20,
		padded("rule,code\nB3/S23,xq4_153\n", "\n"), ".csv",
	},
}

// commandFor returns the command that tries a value, and writes its file if it has one.
func (l limit) commandFor(t *testing.T, value int64) string {
	argument := fmt.Sprint(value)
	if l.file != nil {
		argument = "tried" + l.suffix
		writeFile(t, argument, l.file(value))
	}
	return fmt.Sprintf(l.command, argument)
}

func TestStressLimits(t *testing.T) {
	for _, l := range append(flagLimits, fileLimits...) {
		t.Run(l.name, func(t *testing.T) {
			stress(t)
			voxlife(t, l.commandFor(t, l.under))

			over := exec.Command("voxlife", strings.Fields(l.commandFor(t, l.over))...)
			began := time.Now()
			said, _ := over.CombinedOutput()
			took := time.Since(began).Round(time.Millisecond)
			isBrief := strings.Count(string(said), "\n") <= 2 && len(said) < 500
			if status := over.ProcessState.ExitCode(); status < 1 || !isBrief {
				t.Errorf("the status is %d, and it said %.1000s", status, said)
			}
			t.Logf("refused in %v: %s", took, said)
		})
	}
}
