package explore

import (
	"fmt"
	"math"
	"slices"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
)

// growthFactors are what the numbers of a growth curve are multiplied by. A creature's niche is narrow.
var growthFactors = []struct {
	key     string
	factors []float64
}{
	{"mu", []float64{0.85, 0.92, 0.96, 1.04, 1.08, 1.15}},
	{"sigma", []float64{0.8, 0.9, 0.95, 1.07, 1.15, 1.3}},
	{"steps", []float64{0.5, 2}},
}

func varyGrowth(keys *settings.Table) (all []variation) {
	if !keys.Has("sigma") {
		return nil
	}
	for _, number := range growthFactors {
		for _, factor := range number.factors {
			value := Rounded(factor * keys.Float(number.key, 0, 0, math.MaxFloat64))
			all = append(all, variation{number.key + " " + Spell(value), number.key, settings.Float(value)})
		}
	}
	return all
}

// varyPeaks raises or lowers one ring of a kernel that has several, and makes the whole a little wider or narrower.
func varyPeaks(rule rules.Rule) (all []variation) {
	const step = 1.0 / 6
	lenia, isLenia := rules.As[*rules.Lenia](rule)
	if !isLenia {
		return nil
	}
	numbers := lenia.Numbers()
	for _, radius := range []int{numbers.Radius - 1, numbers.Radius + 1} {
		all = append(all, variation{fmt.Sprint("radius ", radius), "radius", settings.Int(radius)})
	}
	peaks := rule.Settings().List("peaks")
	for i := 0; i < len(peaks) && len(peaks) > 1; i++ {
		for _, peak := range []float64{Rounded(numbers.Peaks[i] - step), Rounded(numbers.Peaks[i] + step)} {
			changed := slices.Clone(peaks)
			changed[i] = settings.Float(peak)
			all = append(all, variation{fmt.Sprintf("peak %d at %s", i+1, Spell(peak)), "peaks", changed})
		}
	}
	return all
}
