// Package shaders embeds the GLSL files. A line of the form #include "file" stands for that file.
package shaders

import (
	"embed"
	"regexp"
)

//go:embed *.glsl *.vert *.frag engine
var files embed.FS

var include = regexp.MustCompile(`#include "(.+)"`)

// Source returns a shader's text, ready to compile, or "" if there is no such file.
func Source(name string) string {
	text, _ := files.ReadFile(name)
	expand := func(line string) string { return Source(include.FindStringSubmatch(line)[1]) }
	return include.ReplaceAllStringFunc(string(text), expand)
}
