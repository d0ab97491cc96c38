package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
)

func ExampleParse() {
	rule, _, _ := rules.Parse("4555", 3)
	fmt.Println(rules.Notation(rule))
	fmt.Println(rule.(rules.Describer).Describe()[0])
	// Output:
	// B5/S4,5
	// A dead cell with exactly 5 of its 26 neighbors alive is born.
}

const lifeAsMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

var spellings = []struct {
	text      string
	dims      int
	canonical string
}{
	{"B3/S23", 2, "B3/S23"},
	{"b3s23", 2, "B3/S23"},
	{"S23/B3", 2, "B3/S23"},
	{"23/3", 2, "B3/S23"},
	{" Life ", 2, "B3/S23"},
	{lifeAsMap, 2, "B3/S23"},
	{"R1,C0,M1,S3..4,B3..3,NM", 2, "B3/S23"},
	{"B3aceijknqry/S23", 2, "B3/S23"},
	{"/2", 2, "B2/S"},
	{"B3", 2, "B3/S"},
	{"345/2/4", 2, "B2/S345/C4"},
	{"g4b2s345", 2, "B2/S345/C4"},
	{"B2/S345/4", 2, "B2/S345/C4"},
	{"12/2/4H", 2, "B2/S12/C4H"},
	{"B13/S012v", 2, "B13/S012V"},
	{"B2ceikn/S12", 2, "B2-a/S12"},
	{"12/2-a3/5", 2, "B2-a3/S12/C5"},
	{"MAPAAD//w", 2, "MAPAAAAAAAAAAAAAAAAAAAAAP////////////////////8AAAAAAAAAAAAAAAAAAAAA/////////////////////w"},
	{"4555", 3, "B5/S4,5"},
	{"3D5..7/6", 3, "B6/S5-7"},
	{"3d0..6/1F", 3, "B1/S0123456V"},
	{"3D3/3H", 3, "B3/S3H"},
	{"3D2..4/3E", 3, "3D2..4/3E"},
	{"4/4/5/M", 3, "B4/S4/C5"},
	{"0-6/1,3/2/VN", 3, "B13/S0123456V"},
	{"13/12/2/M", 3, "B12-12/S13"},
	{"B10-10/S12", 3, "B10-10/S12"},
	{"R5,C0,M1,S34..58,B34..45,NM", 2, "R5,C2,S33-57,B34-45"},
	{"5,34,45,34,58", 2, "R5,C2,S33-57,B34-45"},
	{"R2,C3,S,B3,5-7,NN", 4, "R2,C3,S,B3,5-7,NN"},
	{"w30", 1, "W30"},
	{"W110", 2, "W110"},
	{"wireworld", 3, "WireWorld"},
	{"b3s23history", 2, "LifeHistory"},
	{"23/36Super", 2, "B36/S23Super"},
	{"4555History", 3, "B5/S4,5History"},
	{"B2o/S2m34H", 2, "B2o/S2m34H"},
	{"2-op/2omp/3H", 2, "B2/S2m/C3H"},
	{"B2omp/S3H", 2, "B2/S3H"},
	{"R2,C0,M1,S2..4,B3..3,Nx", 2, "R2,C2,S1-3,B3,NX"},
	{"R1,C2,S2,B3,NH", 2, "B3/S2H"},
	{"R1,C2,S2,B3,N*", 2, "B3/S2"},
	{"R3,C2,S2,B3,NH", 2, "R3,C2,S2,B3,NH"},
	{"R2,C2,M1,S20,B17,NG", 2, "R2,C2,S20,B17,NG"},
	{"R2,C2,S2,B3,N@891891H", 2, "R2,C2,S2,B3,N@891891H"},
	{"R1,C2,S2,B3,NW010101010", 2, "R1,C2,S2,B3,N@5a"},
	{"R1,C2,S2,B3,NW010281020002018201", 2, "R1,C2,S2,B3,NW1292021a1"},
	{"R1,C3,S2,B3,NW100281020002018201,012", 2, "R1,C3,S2,B3,NW100281020002018201,012"},
	{"Vote for Life 46789", 2, "B4678/S35678"},
	{"Cyclic CA R1/T3/C5/NN/GH", 2, "B34/S/C5V"},
	{"1-D binary R1,W6E", 1, "W110"},
	{"1-D totalistic R2,C10,M1,S0,S1,S12,B0,B3", 1, "R2,C10,S0,B0,3"},
	{"Weighted Life NW3,NN2,NE-3,WW2,ME0,EE2,SW3,SS2,SE3,HI3,RS3,RB0,RB4", 2, "R1,C3,S3,B4,NW32b202323"},
	{"MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15/3", 2, "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15/3"},
	{"Lenia(R=3,T=5,b=[1,5/12],m=0.2,s=3e-2,kn=2,gn=3)", 2, "Lenia(R=3,T=5,b=[1,5/12],m=0.2,s=0.03,kn=2,gn=3)"},
	{"lenia(r=2)", 3, "Lenia(R=2,T=10,b=[1],m=0.15,s=0.015)"},
	{"M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0", 2, critters},
}

func TestEachRuleHasOneSpelling(t *testing.T) {
	for _, c := range spellings {
		rule, _, err := rules.Parse(c.text, c.dims)
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
		} else if got := rules.Notation(rule); got != c.canonical {
			t.Errorf("%s is spelt %s, want %s", c.text, got, c.canonical)
		}
	}
}

func TestBadRulesNameTheirFault(t *testing.T) {
	for _, c := range []struct {
		text string
		dims int
		want string
	}{
		{"B10/S12", 3, "10-10"},
		{"B3/S29", 2, "total of 8"},
		{"4555", 2, "3D"},
		{"B2-a/S12", 3, "2D"},
		{"B2z/S", 2, "no shape 2z"},
		{"W256", 1, "0 to 255"},
		{"3D4/0", 3, "birth on 0"},
		{"B3/S23/C1", 2, "2 to 256"},
		{"R501,C2,S1,B1", 2, "1 to 500"},
		{"R2,C2,S1,B1,NQ", 2, "NQ"},
		{"B7-5/S", 3, "backwards"},
		{"B2/S34H", 4, "2 or 3"},
		{"hello", 2, "not a known"},
		{"R2,C2,S1,B1,NL", 2, "triangular"},
		{"R1,C2,S1,B1,N@5aL", 2, "triangular"},
		{"B4/S34L", 2, "triangular"},
		{"B2x/S3LV", 2, "triangular"},
		{"LifeInvestigator", 2, "Investigator"},
		{"B3/S23|B2/S", 2, "alternate"},
		{"R2,C2,S1,B1,N+", 3, "2 dimensions"},
		{"R51,C2,S1,B1,NG", 2, "1 to 50"},
		{"R2,C2,S1,B1,N@ff", 2, "6 hexadecimal"},
		{"R1,C2,S1,B1,NW111", 2, "9 or 18"},
		{"R1,C3,S1,B1,NW111101111,01", 2, "weights for 2"},
		{"B2o/S", 2, "no shape 2o"},
		{"R1,C2,S1,B1,NW000000000", 2, "no neighbors"},
		{"B2a/SH", 2, "no shape 2a"},
		{"B7/S2oH", 2, "0 to 6"},
		{"345/2/4History", 2, "two states"},
		{"1-D binary R5,W1", 1, "1 to 4"},
		{"Weighted Life XX1", 2, "XX1"},
	} {
		_, _, err := rules.Parse(c.text, c.dims)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s in %dD: got %v, want an error with %q", c.text, c.dims, err, c.want)
		}
	}
	if _, notes, _ := rules.Parse("B3/S23", 3); len(notes) != 1 {
		t.Errorf("23 could be one count in 3D, and the notes are %q", notes)
	}
}

func TestAStringImpliesItsDimension(t *testing.T) {
	for text, want := range map[string]int{
		"B3/S23": 0, "R2,C2,S1,B1,NC": 0, "Lenia(s=1e-2)": 0, "W30": 1,
		"B2a/S": 2, "g3b2-as": 2, "R2,C2,S1,B1,NX": 2, "B2a/SHistory": 2, "4555": 3,
	} {
		if got := rules.Dimensions(text); got != want {
			t.Errorf("%s implies %d dimensions, want %d", text, got, want)
		}
	}
}

func TestRulesWithNoNotationAreEqualIfTheirKeysAre(t *testing.T) {
	marked := func(text string) rules.Rule {
		rule, err := rules.WithMarks(fileRule(t, rules.File{Text: text}), "History")
		if err != nil {
			t.Fatal(err)
		}
		return rule
	}
	all := func() []rules.Rule {
		return []rules.Rule{
			fileRule(t, rules.File{Text: tinyTree}),
			fileRule(t, rules.File{Text: tinyTree, Name: "Other"}),
			fileRule(t, rules.File{Text: tableHead}),
			marked(tinyTree),
			marked(tinyTree + "# changed"),
			newRule(t, forestKeys("self"), 2),
			parsed(t, "Life"),
		}
	}
	for i, a := range all() {
		for j, b := range all() {
			if rules.Equal(a, b) != (i == j) {
				t.Errorf("rules %d and %d are equal: %v", i, j, i != j)
			}
		}
	}
}
