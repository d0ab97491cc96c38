package coloring

import (
	"strings"
	"testing"
)

func TestAFormulaHasAValueAndGLSL(t *testing.T) {
	cell := Cell{Tint: 0.25, Offset: [3]float64{1, -2, 3}, HalfSize: [3]float64{4, 5, 6}, Up: -1}
	for _, c := range []struct {
		text, glsl string
		value      float64
	}{
		{"1 / 2", "(1e+00 / 2e+00)", 0.5},
		{"x - (y - z)", "(offset.x - (offset.y - offset.z))", 6},
		{"halfX + halfY * halfZ", "(halfSize.x + (halfSize.y * halfSize.z))", 34},
		{"-up", "-(up)", 1},
		{"max(sqrt(tint), y)", "max(sqrt(tint), offset.y)", 0.5},
	} {
		compiled := mustCompile(c.text)
		if got := compiled.value(cell); got != c.value || compiled.glsl != c.glsl {
			t.Errorf("%s is %v and %s, want %v and %s", c.text, got, compiled.glsl, c.value, c.glsl)
		}
	}
}

func TestAFaultyFormulaIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"1 +":         "expected operand",
		"1 + width":   "column 5",
		"sqrt(x % 2)": "column 6",
		"max(x)":      "no function max of 1",
		`"red" * 2`:   "invalid syntax",
	} {
		if _, err := compile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", text, err, want)
		}
	}
}
