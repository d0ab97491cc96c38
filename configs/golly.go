package configs

import (
	"os"
	"path/filepath"
)

// gollyPlaces are where Golly's packages and archives usually put it. They are patterns for [filepath.Glob].
var gollyPlaces = []string{
	"/usr/share/golly", "/usr/local/share/golly", "/Applications/[Gg]olly*",
	"$HOME/[Gg]olly*", "$HOME/Applications/[Gg]olly*", "$ProgramFiles/[Gg]olly*", "$USERPROFILE/[Gg]olly*",
}

// GollyFolders lists the folders in which Golly is installed, each of which has its Patterns and Rules.
func GollyFolders() []string {
	var folders []string
	for _, place := range gollyPlaces {
		collections, _ := filepath.Glob(filepath.Join(os.ExpandEnv(place), "Patterns")) // a bad pattern finds nothing
		for _, collection := range collections {
			folders = append(folders, filepath.Dir(collection))
		}
	}
	return folders
}

// gollyUserPlaces are where Golly keeps the rule files that its user has added.
var gollyUserPlaces = []string{
	"$HOME/.golly/Rules", "$HOME/Library/Application Support/Golly/Rules", "$APPDATA/Golly/Rules",
}
