package coloring

// byHeight runs through the palette from the top of the pattern to the bottom.
var byHeight = &Mode{Name: "height", place: mustCompile("0.5 - 0.5 * up * y / halfY")}
