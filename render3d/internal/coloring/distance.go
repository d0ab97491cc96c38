package coloring

// byDistance runs through the palette from the outside of the pattern inward. It passes
// both ends, since few cells that can be seen lie in the very corners or the very middle.
var byDistance = &Mode{
	Name:  "distance",
	place: mustCompile("1.3 - 1.45 * sqrt(x*x + y*y + z*z) / sqrt(halfX*halfX + halfY*halfY + halfZ*halfZ)"),
}
