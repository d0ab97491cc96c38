package coloring

// byPosition turns x, y and z into red, green and blue, none of them too dark to shade.
var byPosition = &Mode{
	Name: "position",
	rgb: []formula{
		mustCompile("0.62 + 0.36 * x / halfX"),
		mustCompile("0.62 + 0.36 * up * y / halfY"),
		mustCompile("0.62 + 0.36 * z / halfZ"),
	},
}
