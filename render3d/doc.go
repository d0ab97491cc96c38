// Package render3d draws a [view.Scene] with OpenGL 3.3 into the current context.
//
// A picture is made in three stages. The technique that suits the scene draws its cells, in linear light, into a
// float target: a flat picture from one texture, plain cubes as instanced faces or by marching rays, and any other
// volume from a field, as shapes, as a cloud or as a path-traced photo. One pass then develops that light into sRGB.
// Last come the guides, which are ink and not light.
// All positions that reach the GPU are relative to the camera, so a far pattern does not jitter.
//
// The package needs cgo, and is empty without it.
package render3d
