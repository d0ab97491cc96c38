package budget

import "testing"

func TestEachOfThreeHasWhatTheOthersLeave(t *testing.T) {
	budget := New(100)
	a, b, c := budget.Open(10), budget.Open(20), budget.Open(30)
	expect := func(when string, want [3]int64) {
		t.Helper()
		if got := [3]int64{a.Room(), b.Room(), budget.Spare()}; got != want {
			t.Errorf("%s, a, b and a newcomer have %v, want %v", when, got, want)
		}
	}
	expect("at first", [3]int64{50, 60, 40})
	c.Use(85)
	expect("when c has passed the limit", [3]int64{1, 5, 1})
	c.Close()
	c.Use(50)
	expect("when c has closed", [3]int64{80, 90, 70})
}
