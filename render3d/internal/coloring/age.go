package coloring

// byAge gives most of the palette to the first few generations of a cell's life.
var byAge = &Mode{Name: "age", Tint: Heat, place: mustCompile("sqrt(max(tint, 0))")}
