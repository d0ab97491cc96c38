package coloring

// byDistance runs through the palette from the farthest cell inward.
// It ends short of the middle, where few cells can be seen.
var byDistance = &Mode{Name: "distance", place: mustCompile("1.3 - 1.3 * sqrt(x*x + y*y + z*z) / radius")}
