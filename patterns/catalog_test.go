package patterns_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

func TestCatalogsAsPeopleSaveThem(t *testing.T) {
	const want = "[a B5/S4,5 xq4d3_66.996 Bays] [xq4_153 B3/S23 xq4_153 ]"
	for _, text := range []string{
		"# A remark, with rule, code\nrule\tcode\tname\tfinder\nB5/S4,5\txq4d3_66.996\ta\tBays\nB3/S23\txq4_153\n",
		"\ufeffMy ships,,,\r\n,,,\r\nName,Finder,Code,Rule\r\n" +
			"a,Bays,XQ4D3_66.996,\"B5/S4,5\"\r\n,,xq4_153,B3/S23\r\n,,,\r\n",
		"```\nrule,code,name,finder,note\n\"B5/S4,5\",xq4d3_66.996,a,Bays,\"two\nlines\"\nB3/S23,xq4_153,,,a;b\tc\n```",
		"sep=;\nrule;cells;code;name;finder\nB5/S4,5;10;xq4d3_66.996;a;Bays\n\"# more\";;\nB3/S23;5;xq4_153;;",
		"rule     code          name  finder\nB5/S4,5  xq4d3_66.996  a     Bays\n\ncode rule\nxq4_153 B3/S23\n",
	} {
		first, err := patterns.Decode(strings.NewReader(text), space.NoLimit)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		var got []string
		for _, entry := range first.List {
			got = append(got, fmt.Sprint([]string{entry.Key, entry.Rule, entry.Code, entry.Author}))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q is read as %s", text, got)
		}
	}
}

func TestWrongCatalogsAreRefused(t *testing.T) {
	const start = "rule,code,name\nB3/S23,xq4_153\n"
	for text, want := range map[string]string{
		start + "B5/S4,5,xq4d3_66.996":            "line 3: the row does not line up",
		start + ",xq4_153":                        "line 3: the row has no rule",
		start + "B3/S23,glider":                   `line 3: "glider" is not an apgcode`,
		start + "B3/S23,xs4_33,\"a\nB3/S23,xp2_7": "line 3: a field starts with a quotation mark",
		start + `B3/S23,xs4_33,"big" block,Me`:    "line 3: a field starts with a quotation mark",
		"rule,code\n":                             "no row below its header",
		start + strings.Repeat(start[15:], 99):    "memory",
	} {
		_, err := patterns.Decode(strings.NewReader(text), 64<<10)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestACatalogPastItsLimitIsNotCutShortInSilence(t *testing.T) {
	// The limit falls among blank lines, where no row ends.
	text := "rule,code\nB3/S23,xq4_153\n" + strings.Repeat("\n", 64<<20) + "B3/S23,xs4_33\n"
	_, err := patterns.Decode(strings.NewReader(text), 1<<30)
	if err == nil || !strings.Contains(err.Error(), "at most 64 MiB") {
		t.Errorf("got %v", err)
	}
}
