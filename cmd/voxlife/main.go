// Command voxlife is a Game of Life simulator for 2D, 3D and beyond.
package main

import "github.com/voxlife/voxlife/cmd/voxlife/cli"

func main() { cli.Main() }
