package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/internal/circuit"
)

// The larger rules spill registers, and the guard words catch a store out of place.
func TestEveryBackendMatchesThePortableOne(t *testing.T) {
	const guard = 16
	inputs := []circuit.Array{circuit.West, circuit.Center, circuit.East, circuit.Old, circuit.Mask}
	layout := circuit.Layout{Dims: 3, Stride: [6]int{0, 1, 24}, Body: 24 * 7}
	for i, text := range []string{
		"4555",
		"5766",
		"B5/S45/C3",
		"B1,4,7,9,12,13,20,25/S0,2,3,8,11,17,26/C256",
		"3D3/3H",
		"R2,C5,S9-30,44,B20-29",
		"R3,C2,S9-60,B20-29,NC",
	} {
		rule, _, _ := rules.Parse(text, 3)
		logic, err := LogicFor(rule, 3, circuit.Options{})
		if err != nil {
			t.Fatal(err)
		}
		layout.Reach = rule.Reach()
		layout.Roll = i == 1 || i == 2
		layout.Width = []int{0, 64, 50}[i%3]
		layout.Spacing = layout.Column()
		program, words := circuit.Compile(logic, layout), logic.Planes()*layout.Body
		var want []uint64
		for _, backend := range slices.Backward(Backends()) {
			k, err := backend.load(program)
			if err != nil {
				t.Log(backend.Name, "is not allowed here:", err)
				continue
			}
			random, call := rand.New(rand.NewPCG(1, 2)), k.NewCall()
			noise := func(n int) []uint64 {
				array := make([]uint64, n)
				for i := range array {
					array[i] = random.Uint64() & random.Uint64()
				}
				return array
			}
			for _, array := range inputs {
				call.Set(array, noise(max(layout.Column(), words)))
			}
			mask := call.arrays[circuit.Mask]
			for i := range layout.Body {
				if row := i % 24; row < layout.Reach || row >= 24-layout.Reach {
					mask[i] = 0
				}
			}
			got := noise(words + 2*guard)
			call.Set(circuit.New, got[guard:][:words])
			call.SetShifts(40, 17)
			stepped := layout.Body
			if !layout.Roll && i%2 == 1 {
				stepped -= 48
			}
			call.Shorten(layout.Body - stepped)
			changed, occupied := k.Run(call)
			got = slices.Concat(got, call.Scratch[:stepped], []uint64{changed, occupied})
			if want == nil {
				want = got
			} else if !slices.Equal(got, want) {
				t.Errorf("%s: %s differs from the portable kernel", text, backend.Name)
			}
		}
	}
}
