package cli

import (
	"errors"
	"math"
	"math/big"
	"regexp"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/number"
)

// A pace is a flag for the generations that pass in each frame of a film: a count, or a fraction such as 0.25 or 1/3.
// It is exact, so that the frames that should show a whole generation do.
type pace struct{ generations *big.Rat }

var fractionForm = regexp.MustCompile(`^(\d{0,18}\.\d{1,18}|\d{1,18}/\d{1,18})$`)

func (p *pace) Set(text string) error {
	if !fractionForm.MatchString(text) {
		whole, err := number.ParseCount(text)
		p.generations = big.NewRat(whole, 1)
		return err
	}
	fraction, isNumber := new(big.Rat).SetString(text)
	if !isNumber {
		return errors.New("expected a count, or a fraction such as 0.25 or 1/3")
	}
	p.generations = fraction
	return nil
}

func (p *pace) String() string { return p.generations.RatString() }
func (p *pace) Type() string   { return "count" }

// at returns how many generations must have been stepped for a frame, up to the most that can be counted,
// and how far the frame is through the last of them. That is 1 if it shows the generation whole.
func (p *pace) at(frame int64) (stepped int64, phase float64) {
	passed := new(big.Int).Mul(p.generations.Num(), big.NewInt(frame))
	whole, rest := passed.QuoRem(passed, p.generations.Denom(), new(big.Int))
	phase = 1
	if rest.Sign() > 0 {
		whole.Add(whole, big.NewInt(1))
		phase, _ = new(big.Rat).SetFrac(rest, p.generations.Denom()).Float64()
	}
	if !whole.IsInt64() {
		return math.MaxInt64, 1
	}
	return whole.Int64(), phase
}
