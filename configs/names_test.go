package configs_test

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/configs"
)

// A loadCase is a source, or the text of one if it has several lines, with its flags.
type loadCase struct {
	source string
	flags  configs.Overrides
}

func (c loadCase) load() (*configs.Config, error) {
	if !strings.Contains(c.source, "\n") {
		return configs.Load(c.source, c.flags)
	}
	c.flags.Stdin = strings.NewReader(c.source)
	return configs.Load("-", c.flags)
}

func flatFile(rule string) string { return "[M2]\n#R " + rule + "\n.*$..*$***$\n4 0 0 0 1\n" }

func ruleFlag(rule, size string) configs.Overrides { return configs.Overrides{Rule: rule, Size: size} }

func TestANameInAFlatFileIsThe2DRule(t *testing.T) {
	for name, want := range map[string]string{
		"Coral": "B3/S45678", "AMOEBA": "B357/S1358", "replicator": "B1357/S1357", "Seeds": "B2/S",
		"Day & Night": "B3678/S34678", "DayAndNight": "B3678/S34678", "day_night": "B3678/S34678",
		"Brian's Brain": "B2/S/C3", "Brian’s brain": "B2/S/C3", "BriansBrain": "B2/S/C3", "brian`s-brain": "B2/S/C3",
		"Life without Death": "B3/S012345678", "3-4 Life": "B34/S34", "2x2": "B36/S125", "Vote 4/5": "B4678/S35678",
		"Conway's Game of Life": "B3/S23", "Wire-World": "WireWorld", "hex-flake": "B13456/S0123456H",
		"Day & Night:T40,30": "B3678/S34678:T40,30", "Coral : P40,30": "B3/S45678:P40,30",
	} {
		config, err := loadCase{source: flatFile(name)}.load()
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if config.RuleName() != want || config.Topology.Dims() != 2 || config.Notes != nil {
			t.Errorf("%s: got %s in %v, with notes %q; want %s",
				name, config.RuleName(), config.Topology, config.Notes, want)
		}
	}
}

func TestNumbersInBracketsAreTheRuleOnlyIfTheyMakeOne(t *testing.T) {
	for stated, want := range map[string]string{
		"Life (4,5,5,5)": "B5/S4,5",
		"Life (5766)":    "B6/S5-7",
		"Life (1970)":    "B3/S23",
		"B36/S23 (1994)": "B36/S23",
	} {
		config, err := loadCase{source: "x = 3, y = 1, rule = " + stated + "\n3o!"}.load()
		if err != nil {
			t.Errorf("%s: %v", stated, err)
		} else if config.RuleName() != want {
			t.Errorf("%s is read as %s, not %s", stated, config.RuleName(), want)
		}
	}
}

func TestWhatIsAssumedIsSaid(t *testing.T) {
	const coral3D, glider3D = "B6,7,9,12/S5-8/C4", "xq4d3_66.996"
	for _, c := range []struct {
		loadCase
		rule string
		dims int
		note string // a part of the only note, or "" for none
	}{
		{loadCase{"", ruleFlag("coral", "")}, coral3D, 3, ""},
		{loadCase{"x = 1, y = 1, z = 2, rule = Coral\no/o!", ruleFlag("", "")}, coral3D, 3, ""},
		{loadCase{"", ruleFlag("coral", "9x9")}, "B3/S45678", 2, "not the 3D preset"},
		{loadCase{"conway", ruleFlag("amoeba", "")}, "B357/S1358", 2, "not the 3D preset"},
		{loadCase{"", ruleFlag("replicator", "9x9")}, "B1/S", 2, "for the 2D rule of that name, write B1357/S1357"},
		{loadCase{"glider", ruleFlag("coral", "")}, coral3D, 3, "for the 2D rule B3/S45678, add --size infxinf"},
		{loadCase{flatFile("23/36 by Thompson"), ruleFlag("", "")}, "B36/S23", 2, `"by Thompson" after its rule`},
		{loadCase{flatFile("B36/S23:T9,9 a torus"), ruleFlag("", "")}, "B36/S23:T9,9", 2, `"a torus" after`},
		{loadCase{flatFile("3-4 Life"), ruleFlag("", "")}, "B34/S34", 2, ""},
		{loadCase{flatFile("B36 S23"), ruleFlag("", "")}, "B36/S23", 2, ""},
		{loadCase{"Title\nx,y\n1,2", ruleFlag("", "")}, "B3/S23", 2, "read as a list of cells"},
		{loadCase{flatFile("Clouds"), ruleFlag("Seeds", "")}, "B2/S", 2, ""},
		{loadCase{"", ruleFlag("Walled Cities", "")}, "B45678/S2345", 2, ""},
		{loadCase{"", ruleFlag("DryLife", "9x9x9")}, "B3,7/S2,3", 3, ""},

		{loadCase{"", ruleFlag("B5/S4,5", "")}, "B5/S45", 2, "B5/S45 runs in 2D; for 3D, add --size infxinfxinf"},
		{loadCase{"", ruleFlag("B4/S4/C5", "")}, "B4/S4/C5", 2, "runs in 2D"},
		{loadCase{"", ruleFlag("B3/S4-6", "")}, "B3/S456", 2, "runs in 2D"},
		{loadCase{"glider", ruleFlag("B5/S4,5", "")}, "B5/S45", 2, "runs in 2D"},
		{loadCase{"[rule]\nbirth = 5\nsurvive = 4", ruleFlag("", "")}, "B5/S4", 2, "write dimensions = 3"},
		{loadCase{"[rule]\nbirth = 3\nsurvive = \"2-3\"", ruleFlag("", "")}, "B3/S23", 2, ""},
		{loadCase{"", ruleFlag("B36/S23", "")}, "B36/S23", 2, ""},
		{loadCase{"glider", ruleFlag("B45678/S2345", "")}, "B45678/S2345", 2, ""},
		{loadCase{"", ruleFlag("R2,C2,S6-9,B7,8", "")}, "R2,C2,S6-9,B7,8", 2, ""},
		{loadCase{flatFile("Lenia(R=3,T=9,b=[1,1/2],m=0.2,s=0.1)"), ruleFlag("", "")},
			"Lenia(R=3,T=9,b=[1,0.5],m=0.2,s=0.1)", 2, ""},
		{loadCase{"", ruleFlag("B5/S4,5", "infxinf")}, "B5/S45", 2, ""},
		{loadCase{"", ruleFlag("B5/S4,5:T9,9", "")}, "B5/S45:T9,9", 2, ""},
		{loadCase{"", configs.Overrides{Rule: "B5/S4,5", SoupSize: "9x9"}}, "B5/S45", 2, ""},
		{loadCase{"", ruleFlag("B5/S4,5", "infxinfxinf")}, "B5/S4,5", 3, ""},

		{loadCase{glider3D, ruleFlag("", "")}, "B3/S2,3", 3, "3D world has Life's, B3/S2,3; for another, add --rule"},
		{loadCase{"[world]\ndimensions = 4", ruleFlag("", "")}, "B3/S2,3", 4, "add a [rule] table"},
		{loadCase{glider3D, ruleFlag("4555", "")}, "B5/S4,5", 3, ""},
		{loadCase{glider3D, configs.Overrides{AnyStates: true}}, "B3/S2,3", 3, ""},
		{loadCase{"xq4_153", ruleFlag("", "")}, "B3/S23", 2, ""},
	} {
		config, err := c.load()
		if err != nil {
			t.Errorf("%+v: %v", c.loadCase, err)
			continue
		}
		noted := config.Notes == nil
		if c.note != "" {
			noted = len(config.Notes) == 1 && strings.Contains(config.Notes[0], c.note)
		}
		if config.RuleName() != c.rule || config.Topology.Dims() != c.dims || !noted {
			t.Errorf("%+v:\ngot %s in %v, with notes %q", c, config.RuleName(), config.Topology, config.Notes)
		}
	}
}

func TestRuleErrorsEndWithTheRemedy(t *testing.T) {
	const high = "[rule]\nbirth = 14\nsurvive = 4\n"
	for _, c := range []struct {
		loadCase
		ending string
	}{
		{loadCase{"", ruleFlag("B14-19/S13-26", "")}, "total of 8; the rule would fit 3D: add --size infxinfxinf"},
		{loadCase{"", ruleFlag("B14-19/S13-26", "9x9")}, "would fit 3D: give --size 3 entries, as in 64x64x64"},
		{loadCase{"", ruleFlag("B5/S6V", "")}, "total of 4; the rule would fit 3D: add --size infxinfxinf"},
		{loadCase{"", ruleFlag("B3/S23", "9")}, "would fit 2D: give --size 2 entries, as in 64x64"},
		{loadCase{"", ruleFlag("B14-19/S13-27", "")}, "total of 8"},
		{loadCase{high, ruleFlag("", "")}, "would fit 3D: write dimensions = 3 under [world]"},
		{loadCase{high + "[world]\nsize = [9, 9]", ruleFlag("", "")}, "give [world] 3 axes, as in size = [64, 64, 64]"},
		{loadCase{flatFile("Clouds"), ruleFlag("", "")}, "by that name; give the pattern's rule with --rule"},
		{loadCase{flatFile("Day & Nihgt"), ruleFlag("", "")}, `did you mean "Day & Night"?`},
		{loadCase{flatFile("Life on Mars"), ruleFlag("", "")}, "or name its folder with --rules"},
		{loadCase{"x = 2, y = 1\nAB!", ruleFlag("", "")}, "that rule is only the default, so add --rule"},
	} {
		if _, err := c.load(); err == nil || !strings.HasSuffix(err.Error(), c.ending) {
			t.Errorf("%+v:\ngot %v", c, err)
		}
	}
	if _, _, _, err := configs.ParseRule("B9/S23", 2); err == nil || !strings.Contains(err.Error(), "would fit 3D") {
		t.Errorf("ParseRule: got %v", err)
	}
}

func TestAnUnknownKeyComesFirstInEveryTable(t *testing.T) {
	const table = "[rule]\nkind = \"table\"\n"
	for text, someKeys := range map[string]string{
		"name = \"a\"\nblob = 1":                      "description, expect, name, rule",
		"[world]\nmax = [1]\nblob = 1":                "boundary, dimensions, golly_grid, max, min, size",
		"[seed]\nblob = 1":                            "cells, pattern, random, rle, shape, size, soup, state",
		"[view]\nblob = 1":                            "yaw, zoom",
		"[[expect]]\nblob = 1":                        "generation, population",
		"[rule]\nblob = 1":                            "birth, include_self, kind, neighborhood, notation",
		"[rule]\nneighborhood = \"custom\"\nblob = 1": "survive, weights",
		"[rule]\nkind = \"hensel\"\nblob = 1":         "birth, kind, neighborhood, notation, states, survive",
		"[rule]\nkind = \"map\"\nblob = 1":            "states, table",
		"[rule]\nkind = \"wolfram\"\nblob = 1":        "number",
		table + "blob = 1":                            "transition",
		table + "transition = [{ blob = 1 }]":         "from, to, when",
		table + "transition = [{ to = 1 }]\nblob = 1": "transition",
	} {
		_, err := loadText(text)
		calledUnknown := err != nil && strings.Contains(err.Error(), "blob: unknown key")
		if !calledUnknown || !strings.Contains(err.Error(), someKeys) {
			t.Errorf("%q:\ngot %v\nwant blob to be unknown among %s", text, err, someKeys)
		}
	}
}

func TestAKnownKeyIsNotCalledUnknownAfterAFault(t *testing.T) {
	const custom = "[rule]\nneighborhood = \"custom\"\n"
	for text, want := range map[string]string{
		custom + "birth = 1\nsurvive = 1":            "offsets: a custom",
		custom + "kind = \"table\"\ntransition = []": "offsets: a custom",
		"[rule]\nkind = \"tabel\"\ntransition = []":  `did you mean "table"?`,
		"[rule]\nnotaton = \"B3/S23\"":               `did you mean "notation"?`,
	} {
		if _, err := loadText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\ngot  %v\nwant %s", text, err, want)
		}
	}
}
