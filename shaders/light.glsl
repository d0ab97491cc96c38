// The sun and the sky, in linear light.
#include "paint.glsl"

uniform vec3 sun; // towards it
uniform vec3 sunlight, skyAbove, skyBelow;

vec3 albedoOf(float tint, vec3 position) { return pow(paint(tint, position), vec3(2.2)); }

// skylightOn is a little brighter from the left, so that two walls in shade differ.
vec3 skylightOn(vec3 normal) { return mix(skyBelow, skyAbove, 0.5 + 0.5 * up * normal.y - 0.2 * normal.x); }

vec3 sunlightOn(vec3 normal) { return sunlight * max(dot(normal, sun), 0.0); }
