package rules_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

func leniaOf(t *testing.T, text string, dims int) *rules.Lenia {
	t.Helper()
	rule, _, err := rules.Parse(text, dims)
	if err != nil {
		t.Fatal(err)
	}
	return rule.(*rules.Lenia)
}

func distanceOf(offset rules.Offset) float64 {
	squares := 0
	for _, c := range offset {
		squares += c * c
	}
	return math.Sqrt(float64(squares))
}

// The sums are those of an independent model of Lenia's own program, in floating point.
func TestLeniasKernelsHaveTheirPublishedSums(t *testing.T) {
	for _, c := range []struct {
		rule string
		dims int
		sum  float64
	}{
		{"Lenia(R=13)", 2, 215.7425},
		{"Lenia(R=13,kn=2)", 2, 203.7794},
		{"Lenia(R=10,b=[1,3/4,7/12,11/12])", 3, 1346.6344},
		{"Lenia(R=10,b=[1,5/12,1/12,1/6])", 3, 302.0996},
	} {
		rule := leniaOf(t, c.rule, c.dims)
		around, sum := rule.Neighborhood(), 0.0
		for _, neighbor := range around.Neighbors() {
			sum += rule.KernelAt(distanceOf(neighbor.Offset) / float64(around.Radius()))
		}
		if math.Abs(sum/c.sum-1) > 1e-4 { // the cells whose weights round to 0 are missing
			t.Errorf("%s sums to %.4f, want %.4f", c.rule, sum, c.sum)
		}
	}
}

func TestALeniaStepIsTheRealOneRounded(t *testing.T) {
	const mu, sigma, radius = 0.3, 0.03, 7
	for curves, growth := range map[string]func(x float64) float64{
		"kn=1,gn=1": func(x float64) float64 { return math.Pow(max(0, 1-x*x/9), 4) },
		"kn=2,gn=2": func(x float64) float64 { return math.Exp(-x * x / 2) },
	} {
		text := "Lenia(R=7,T=4,b=[0.5,1],m=0.3,s=0.03," + curves + ")"
		rule, dice := leniaOf(t, text, 2), rand.New(rand.NewPCG(1, 1))
		changes := map[int]bool{}
		for range 500 {
			var seen []uint8
			var sum, total float64
			most := 90 + dice.IntN(130)
			for _, neighbor := range rule.Neighborhood().Neighbors() {
				state, weight := dice.IntN(most), rule.KernelAt(distanceOf(neighbor.Offset)/radius)
				seen = append(seen, uint8(state))
				sum += weight * float64(state) / 255
				total += weight
			}
			self := dice.IntN(256)
			want := min(max(float64(self)+255*(2*growth((sum/total-mu)/sigma)-1)/4, 0), 255)
			got := int(rule.Next(uint8(self), seen))
			if math.Abs(float64(got)-want) > 0.7 {
				t.Fatalf("%s takes state %d to %d, want %.2f", text, self, got, want)
			}
			changes[got-self] = true
		}
		if len(changes) < 100 {
			t.Errorf("the trials met only %d of the changes", len(changes))
		}
	}
}

// Saved worlds rely on these, on every platform.
func TestLeniaHasTheSameBits(t *testing.T) {
	for text, want := range map[string]uint64{
		"Lenia(R=9,b=[1,5/12,0.3],m=0.3,s=0.04)":           0x63655f8b3ff447fd,
		"Lenia(R=9,b=[1,5/12,0.3],m=0.3,s=0.04,kn=2,gn=2)": 0x1d43bd32b1f8d3f9,
		"Lenia(R=8,b=[1,0.3],m=0.3,s=0.04,kn=3,gn=3)":      0x1060bce0004e7d5a,
		"Lenia(R=8,b=[1,0.3],m=0.3,s=0.04,kn=4,T=1)":       0xac9a0ef59e44789d,
	} {
		rule, hash := leniaOf(t, text, 3), fnv.New64a()
		for _, neighbor := range rule.Neighborhood().Neighbors() {
			_, _ = fmt.Fprint(hash, neighbor)
		}
		var block rules.Block
		block.Resize([]int{200, 3, 3}, rule.Reach())
		dice, width := rand.New(rand.NewPCG(1, 1)), 200+2*rule.Reach()
		for i := range block.In {
			block.In[i] = uint8(dice.IntN(30 + i%width)) // so the mean rises along x, through the whole curve
		}
		rule.Step(&block)
		_, _ = hash.Write(block.Out)
		if hash.Sum64() != want {
			t.Errorf("%s: got %#x, want %#x", text, hash.Sum64(), want)
		}
	}
}

func TestLeniaIsSpeltAndSavedAsItself(t *testing.T) {
	for text, want := range map[string]string{
		"Lenia(mu=0.2,kn=step)": "Lenia(R=13,T=10,b=[1],m=0.2,s=0.015,kn=3)",
		"Lenia":                 "Lenia(R=13,T=10,b=[1],m=0.15,s=0.015)",

		"lenia( r=5, t=2, B=[1, 5/12, 3/4], m=2e-1, s=.03, kn=1, gn=1 )": "Lenia(R=5,T=2,b=[1,5/12,0.75],m=0.2,s=0.03)",

		"Lenia(R=2.0;b=0.123456;kn=4.0;gn=3)": "Lenia(R=2,T=10,b=[0.123456],m=0.15,s=0.015,kn=4,gn=3)",
	} {
		rule := leniaOf(t, text, 3)
		saved, err := rules.New(rule.Settings(), 3)
		if err != nil {
			t.Fatal(err)
		}
		for _, got := range []string{rule.Notation(), rules.Notation(saved), leniaOf(t, want, 3).Notation()} {
			if got != want {
				t.Errorf("%s is spelt %s, want %s", text, got, want)
			}
		}
		if dims := rules.Dimensions(text); dims != 0 {
			t.Errorf("%s is taken to be for %dD", text, dims)
		}
	}
}

func TestLeniaNamesABadNumber(t *testing.T) {
	for numbers, want := range map[string]string{
		"R=51":     "radius (R): must be a whole number from 2 to 50",
		"R=1":      "radius (R)",
		"R=6.5":    "radius (R)",
		"s=0":      "sigma (s): must be a number from 0.0001 to 1",
		"s=nan":    "sigma (s)",
		"m=1.5":    "mu (m)",
		"T=0":      "steps (T)",
		"b=[1,2]":  `peaks (b): each peak is a number from 0 to 1, such as 0.5 or "5/12", not "2"`,
		"b=[1/0]":  "peaks (b)",
		"b=[0/0]":  "peaks (b)",
		"b=[-0.1]": "peaks (b)",
		"b=[]":     "peaks (b)",
		"b=[0,0]":  "peaks (b): no cell has any weight",
		"kn=5":     "core (kn): must be 1 to 4",
		"gn=4":     "growth (gn): must be 1 to 3",
		"R=5,R=6":  "radius (R) is given twice",
		"h=1":      `"h" is none of Lenia's numbers`,
		"13":       `cannot read "13"`,

		"b=[1" + strings.Repeat(",1", 16) + "]": "must list 1 to 16 peaks, not 17",
	} {
		_, _, err := rules.Parse("Lenia("+numbers+")", 3)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", numbers, err, want)
		}
	}
}

func TestLeniaThatFillsEmptySpaceSaysSo(t *testing.T) {
	if rules.BornFromNothing(leniaOf(t, "Lenia(m=0.15,s=0.1)", 2), 2) {
		t.Error("a cell among dead ones would empty, and so stays dead")
	}
	if !rules.BornFromNothing(leniaOf(t, "Lenia(m=0.05,s=0.1)", 2), 2) {
		t.Error("a cell among dead ones would fill")
	}
}

func TestAFormulaTakesTheMeanOverRings(t *testing.T) {
	keys := new(settings.Table).Set("states", settings.Int(256)).Set("next", settings.Text("mean() / 2")).
		Set("neighborhood", settings.Text("rings")).Set("radius", settings.Int(6)).Set("peaks", settings.Text("1,1/3"))
	rule := newRule(t, newRule(t, keys, 2).Settings(), 2)
	want := leniaOf(t, "Lenia(R=6,b=[1,1/3])", 2).Neighborhood().Total()
	if rules.NeighborhoodOf(rule).Total() != want || !rules.LooksOf(rule).Continuous {
		t.Errorf("its neighborhood or its looks are not Lenia's: %s", rule.Settings().TOML())
	}
	var block rules.Block
	block.Resize([]int{1, 1}, rule.Reach())
	for i := range block.In {
		block.In[i] = 201
	}
	rule.Step(&block)
	if block.Out[0] != 100 {
		t.Errorf("half the mean of 201 is %d", block.Out[0])
	}
}

func TestAKernelIsZeroWhereThereIsNoRing(t *testing.T) {
	rule, _, err := rules.Parse("Lenia(R=5,T=10,b=[1],m=0.15,s=0.02)", 2)
	if err != nil {
		t.Fatal(err)
	}
	lenia, _ := rules.As[*rules.Lenia](rule)
	for _, distance := range []float64{-2, 1, math.Inf(1), math.NaN()} {
		if height := lenia.KernelAt(distance); height != 0 {
			t.Errorf("at %v the height is %v", distance, height)
		}
	}
}
