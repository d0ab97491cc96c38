package configs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

const sparks = `world.size = [32, 32]
[rule]
states = ["dark", "lit"]
params = { p = 0.1, radius = 1 }
next = """
  // "quoted", and a \\ too
  neighbors(lit) < radius and chance(p)
"""
`

func number(name string, value float64) *settings.Table {
	return new(settings.Table).Set(name, settings.Float(value))
}

func TestSetChangesAParamOrElseAKey(t *testing.T) {
	seed := int64(9)
	for _, c := range []struct {
		flags configs.Overrides
		want  string
	}{
		{configs.Overrides{Set: number("p", 0.5).Set("Radius", settings.Int(3))},
			"1\nparams = { p = 0.5, radius = 3 }"},
		{configs.Overrides{Seed: &seed}, "random = 9"},
		{configs.Overrides{Seed: &seed, Set: number("random", 4)}, "random = 4"},
		{configs.Overrides{Rule: "B3/S23", Set: number("states", 5)}, "states = 5"},
	} {
		config := loadWith(sparks, c.flags)
		if !strings.Contains(config.TOML(), c.want) || len(config.Notes) > 0 {
			t.Errorf("%v gives no %q in\n%s%q", c.flags.Set, c.want, config.TOML(), config.Notes)
		}
	}
}

func TestSetSaysWhatIsWrong(t *testing.T) {
	for name, want := range map[string]string{
		"raduis": `its params are p, radius; did you mean "radius"?`,
		"states": "states: must be a whole number from 2 to 256",
	} {
		_, err := configs.Load("-", configs.Overrides{Stdin: strings.NewReader(sparks), Set: number(name, 1)})
		if err == nil || !strings.HasPrefix(err.Error(), "--set: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestSetComesBeforeTheCheckThatARuleSuitsItsWorld(t *testing.T) {
	for p, isRefused := range map[float64]bool{0: false, 0.5: true} {
		flags := configs.Overrides{Stdin: strings.NewReader(sparks), Size: "infxinf", Set: number("p", p)}
		_, err := configs.Load("-", flags)
		if (err != nil) != isRefused {
			t.Errorf("p = %v in infinite space: %v", p, err)
		}
	}
}

func TestAFormulaIsWrittenOnItsOwnLines(t *testing.T) {
	for _, text := range []string{sparks, strings.ReplaceAll(sparks, "\n", "\r\n")} {
		config := must(loadText(text))
		const want = "next = '''\n  // \"quoted\", and a \\ too\n  neighbors(lit) < radius and chance(p)\n'''"
		if !strings.Contains(config.TOML(), want) || !rules.Equal(must(loadText(config.TOML())).Rule, config.Rule) {
			t.Errorf("it is written as\n%s", config.TOML())
		}
	}
	awkward := must(loadText(`rule.next = "// '''\nself // it's'"`))
	if !rules.Equal(must(loadText(awkward.TOML())).Rule, awkward.Rule) {
		t.Errorf("it does not read back from\n%s", awkward.TOML())
	}
}

func TestASeedTakesTheNamesOfStates(t *testing.T) {
	const text = `rule = { birth = 3, survive = 2, states = ['dead', 'young', 'old'] }
		seed = { soup = 1, size = [1, 1], states = '%s' }`
	if state := cellsOf(run(must(loadText(fmt.Sprintf(text, "Old"))), 0)).At(space.Point{}); state != 2 {
		t.Errorf("the cell is in state %d", state)
	}
	if _, err := loadText(fmt.Sprintf(text, "yuong")); err == nil || !strings.Contains(err.Error(), `mean "young"`) {
		t.Errorf("a slip gives %v", err)
	}
}

// A ball in the corner of its block moves down and to the right, and from any other place it would go another way.
func TestAPatternKeepsItsBlocksInAWorldOfAnySize(t *testing.T) {
	const ball = "x = 6, y = 3, rule = M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15\no$$5b!"
	const full = "x = 6, y = 3, rule = M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15\no3b2o$4b2o!"
	for _, pattern := range []string{ball, full} {
		for _, size := range []string{"infxinf", "6x4", "6x6", "8x8", "10x12", "14xinf"} {
			config := loadWith(pattern, configs.Overrides{Size: size})
			start := run(config, 0).Bounds().Min
			if cellsOf(run(config, 1)).At(start.Add(space.Point{1, 1})) != 1 {
				t.Errorf("in %s the ball at %v went astray", size, start)
			}
		}
	}
}

func TestABlockRuleImpliesItsDimension(t *testing.T) {
	for keys, want := range map[string]int{"table = [0, 2, 1, 3]": 1, "moves = ['o. .. / .. .. -> .. .. / .. .o']": 3} {
		if dims := must(loadText("[rule]\nkind = 'block'\n" + keys)).Topology.Dims(); dims != want {
			t.Errorf("%s is %dD, want %d", keys, dims, want)
		}
	}
}
