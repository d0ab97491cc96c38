package coloring

// byState spreads the live states over the palette.
var byState = &Mode{Name: "state", Tint: State, place: mustCompile("tint")}
