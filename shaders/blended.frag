#version 330 core
#include "camera.glsl"
#include "gamma.glsl"
#include "paint.glsl"

// Draws a plane of continuous cells: a quadratic B-spline through their states, which fades out as that nears 0.

uniform usampler2D cells; // as in flat.frag
uniform vec2 corner;      // of the texture, relative to the camera
uniform float phase;      // from 0 for the cells as they were before to 1 for them now
uniform bool byState;

in vec2 pixel;
out vec4 light;

// From this state up, nothing of the background shows.
const float OPAQUE = 56.0;

// weights takes a place from -0.5 to 0.5 across the middle one of three cells.
vec3 weights(float x) { return vec3(0.5 * (0.5 - x) * (0.5 - x), 0.75 - x * x, 0.5 * (0.5 + x) * (0.5 + x)); }

// cellAt returns a cell's state, and its tint times that.
vec2 cellAt(ivec2 cell) {
    bool outside = any(greaterThanEqual(uvec2(cell), uvec2(textureSize(cells, 0))));
    vec4 texel = outside ? vec4(0) : vec4(texelFetch(cells, cell, 0));
    return mix(texel.a, texel.r, phase) * vec2(1, texel.g);
}

vec2 rowAround(ivec2 cell, vec3 shares) {
    const ivec2 X = ivec2(1, 0);
    return shares.x * cellAt(cell - X) + shares.y * cellAt(cell) + shares.z * cellAt(cell + X);
}

void main() {
    const ivec2 Y = ivec2(0, 1);
    vec2 position = originAt(pixel).xy - corner;
    ivec2 cell = ivec2(floor(position));
    vec3 across = weights(fract(position.x) - 0.5), down = weights(fract(position.y) - 0.5);
    vec2 sums = down.x * rowAround(cell - Y, across) + down.y * rowAround(cell, across) +
                down.z * rowAround(cell + Y, across);
    float state = sums.x;
    if (state <= 0.0) discard;
    float tint = byState ? state : sums.y / state;
    vec3 color = paint(tint, vec3(corner + position, middle.z));
    float opacity = min(state / OPAQUE, 1.0);
    light = vec4(toLight(color), 1) * opacity;
}
