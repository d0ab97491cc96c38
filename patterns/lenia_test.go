package patterns_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

const leniaParams = `{"R": 13, "T": 10, "b": "1, 5/12", "m": 0.15, "s": 1.5e-2}`

func creature(code, params, cells string) string {
	return fmt.Sprintf(`{"code": %q, "name": "Blot", "params": %s, "cells": %q}`, code, params, cells)
}

func spellCells(t *testing.T, p *patterns.Pattern) string {
	var words []string
	for at, state := range cellsOf(t, p).All() {
		words = append(words, fmt.Sprintf("%s=%d", at.Join(p.Dims, ","), state))
	}
	return strings.Join(words, " ")
}

func TestLeniasCellsAreReadInEachDimension(t *testing.T) {
	for cells, want := range map[string]string{
		"A.pAo$b2yO!": "0,0=1 2,0=25 3,0=255 1,1=255 2,1=255",
		"X2$B":        "0,0=24 0,2=2",
		"A$B%.C!":     "0,0,0=1 0,1,0=2 1,0,1=3",
		"A%B#$C!":     "0,0,0,0=1 0,0,1,0=2 0,1,0,1=3",
	} {
		p := mustDecode(t, creature("B1", leniaParams, cells))
		if got := spellCells(t, p); got != want {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
		if p.Rule != "Lenia(R=13,T=10,b=[1,5/12],m=0.15,s=1.5e-2)" || p.Name != "Blot" {
			t.Errorf("the rule is %s, and the name %s", p.Rule, p.Name)
		}
	}
}

func TestAListOfCreatures(t *testing.T) {
	entries := strings.Join([]string{
		`{"code": ">1", "name": "family: Blots"}`,
		creature("B1", leniaParams, "A!"),
		creature("B2", leniaParams, "A?!"),
		creature("B1", leniaParams, "B!"),
	}, ",\n")
	for _, file := range []string{"[" + entries + "]", "\n[\n  " + entries + "\n]\n", "\t" + entries + ",\n"} {
		p := mustDecode(t, file)
		var got []string
		for _, entry := range p.List {
			got = append(got, entry.Category+" "+entry.Key+" "+spellCells(t, entry.Pattern))
		}
		const want = "family: Blots B1 0,0=1; family: Blots B1:2 0,0=2"
		if strings.Join(got, "; ") != want || len(p.Notes) != 1 || !strings.Contains(p.Notes[0], "B2 is left out") {
			t.Errorf("got %q, with the notes %q", got, p.Notes)
		}
	}
}

func TestADamagedCreatureSaysWhatIsWrong(t *testing.T) {
	whole := creature("B1", leniaParams, "A!")
	for file, want := range map[string]string{
		whole[:len(whole)-9]:               "cut short",
		"\n[" + whole + "\n" + whole + "]": "line 3: the JSON is damaged",
		"```\n[" + whole + "\n}]\n```":     "line 3: the JSON is damaged",
		"[" + whole:                        "unexpected end",
		"[" + whole + ",]":                 "invalid character ']'",
		"[ ]":                              "holds none of",
		`{"generation": 5}`:                "holds none of Lenia's creatures",
		`{"code": 5}`:                      "entry 1: it is not a table with text",
		`{"code": "B1", "params": ` + leniaParams + `}`: `B1: it has no text for its "cells"`,
		`{"code": "B1", "cells": "A!"}`:                 `it has no table of "params"`,
		creature("B1", `{"R": 13}`, "A!"):               `its params lack "T"`,
		creature("B1", `{"r": 1}`, "A!"):                `its params lack "R"`,
		creature("B1", `{"R": "13):T5,5"}`, "A!"):       `its param "R" must be a number`,
		creature("B1", "["+leniaParams+"]", "A!"):       "several kernels or channels",
		creature("B1", leniaParams, "yP!"):              "state 256 is above the limit",
		creature("B1", leniaParams, "p.A!"):             "p must be followed by a letter",
		creature("B1", leniaParams, "A@A!"):             "only 2 to 4 dimensions",
	} {
		_, err := patterns.Decode(strings.NewReader(file), space.NoLimit)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", file, err, want)
		}
	}
}

func TestCreaturesKeepWithinTheLimit(t *testing.T) {
	for name, file := range map[string]string{
		"a long run":     creature("B1", leniaParams, "99999999999A!"),
		"a long text":    creature("B1", leniaParams, strings.Repeat(".", 1<<20)),
		"many creatures": strings.Repeat(creature("B1", leniaParams, "yO!")+",", 2000),
	} {
		_, err := patterns.Decode(strings.NewReader(file), 1<<20)
		if !errors.Is(err, space.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestACreatureReadsTheSameHoweverItWasCopied(t *testing.T) {
	clean := creature("B1", `{"R": 13, "T": 10, "b": "1", "m": 0.15, "s": 0.015, "kn": 2, "gn": 3}`, "A.pA!")
	for _, file := range []string{
		"\n```json\n" + clean + ",\n```\n",
		strings.ReplaceAll(clean, " ", "\u00a0"),
		regexp.MustCompile(`"\w+":`).ReplaceAllStringFunc(clean, strings.ToUpper),
	} {
		p := mustDecode(t, file)
		if p.Rule != "Lenia(R=13,T=10,b=[1],m=0.15,s=0.015,kn=2,gn=3)" || spellCells(t, p) != "0,0=1 2,0=25" {
			t.Errorf("%q has the rule %s and the cells %s", file, p.Rule, spellCells(t, p))
		}
	}
}

func FuzzLenia(f *testing.F) {
	list := strings.Join([]string{
		`{"code": ">1", "name": "family: Blots", "cname": "斑"}`,
		creature("B1", leniaParams, "A.pA!"),
		creature("B1", `{"R": 2, "T": 1, "b": [1, 0.5], "m": 0.3, "s": 0.1, "kn": 2, "gn": 3}`, "o%B!"),
		creature("B2", "["+leniaParams+"]", "A!"),
	}, ",\n")
	fuzzFormats(f, nil,
		creature("B1", leniaParams, "A.pAo$b2yO%C#D!"),
		"["+creature("", `{"b": [1]}`, "o")+"]",
		"["+list+"]",
		"```json\n"+list+",\n```",
	)
}
