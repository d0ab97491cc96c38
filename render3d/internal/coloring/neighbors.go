package coloring

// byNeighbors runs through the palette from lonely cells to crowded ones.
var byNeighbors = &Mode{Name: "neighbors", Tint: Neighbors, place: mustCompile("tint")}
