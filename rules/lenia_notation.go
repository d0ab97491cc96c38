package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// This file has the way in which Lenia's own program spells a rule: Lenia(R=13,T=10,b=[1],m=0.15,s=0.015,kn=1,gn=1).

// A leniaLetter is one number of that notation, and the key that it stands for.
type leniaLetter struct {
	letter, key string
	// curves is the list that the number chooses from, if any.
	curves []*curve
}

var leniaLetters = []leniaLetter{
	{"R", "radius", nil},
	{"T", "steps", nil},
	{"b", "peaks", nil},
	{"m", "mu", nil},
	{"s", "sigma", nil},
	{"kn", "core", cores},
	{"gn", "growth", growthCurves},
}

var (
	leniaPair      = regexp.MustCompile(`^(\w+)=(?:\[([^\]]*)\]|([^,;]*))(?:[,;]|$)`)
	wholeWithPoint = regexp.MustCompile(`^(\d+)\.0*$`)
)

func parseLenia(p *parser, match []string) (Rule, error) {
	rest, isClosed := strings.CutSuffix(strings.TrimPrefix(match[1], "("), ")")
	if match[1] != "" && !isClosed {
		return nil, errors.New("its closing bracket is missing")
	}
	keys := new(settings.Table)
	for rest != "" {
		pair := leniaPair.FindStringSubmatch(rest)
		if pair == nil {
			return nil, fmt.Errorf("cannot read %q; write it as in Lenia(R=13,T=10,b=[1,0.5],m=0.15,s=0.015)", rest)
		}
		if err := setLeniaLetter(keys, pair[1], pair[2]+pair[3]); err != nil {
			return nil, err
		}
		rest = rest[len(pair[0]):]
	}
	rule := readLenia(keys, p.dims, nil)
	fault, failed := errors.AsType[*settings.Error](keys.Err())
	if !failed {
		return rule, nil
	}
	index := slices.IndexFunc(leniaLetters, func(l leniaLetter) bool { return l.key == fault.Path[0] })
	return nil, fmt.Errorf("%s (%s): %s", fault.Path[0], leniaLetters[index].letter, fault.Message)
}

func setLeniaLetter(keys *settings.Table, letter, value string) error {
	index := slices.IndexFunc(leniaLetters, func(l leniaLetter) bool {
		return strings.EqualFold(l.letter, letter) || strings.EqualFold(l.key, letter)
	})
	if index < 0 {
		return fmt.Errorf("%q is none of Lenia's numbers, which are R, T, b, m, s, kn and gn", letter)
	}
	l := leniaLetters[index]
	value = wholeWithPoint.ReplaceAllString(value, "$1")
	switch choice := number(value); {
	case keys.Clone().Has(l.key):
		return fmt.Errorf("%s (%s) is given twice", l.key, l.letter)
	case l.curves == nil, slices.Contains(curveNames(l.curves), value):
	case choice < 1 || choice > len(l.curves):
		return fmt.Errorf("%s (%s): must be 1 to %d, not %q", l.key, l.letter, len(l.curves), value)
	default:
		value = l.curves[choice-1].name
	}
	keys.Set(l.key, settings.Text(value))
	return nil
}

// Notation implements [Spelt]. It leaves out a curve that is the polynomial.
func (l *Lenia) Notation() string {
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	rings := l.around.rings
	text := fmt.Sprintf("Lenia(R=%d,T=%d,b=[%s],m=%s,s=%s",
		l.around.radius, l.steps, rings.spellPeaks(","), decimal(l.mu), decimal(l.sigma))
	if rings.core != cores[0] {
		text += fmt.Sprint(",kn=", 1+slices.Index(cores, rings.core))
	}
	if l.growth != growthCurves[0] {
		text += fmt.Sprint(",gn=", 1+slices.Index(growthCurves, l.growth))
	}
	return text + ")"
}

// GollyNotation implements [Spelt]. Golly has no Lenia.
func (l *Lenia) GollyNotation() string { return "" }
