// Package render3d draws a [view.Scene] with OpenGL 3.3 into the current context.
//
// A flat picture is one texture. A volume is drawn as instanced exposed faces, or
// by marching rays through a 3D texture when it has too many faces for that. All
// positions that reach the GPU are relative to the camera, so a far pattern does not jitter.
//
// The package needs cgo, and is empty without it.
package render3d
