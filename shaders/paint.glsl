// A cell's color, in sRGB.
uniform int coloring;
uniform sampler2D palette; // its rows are those below
uniform float exactColors; // how many tints, from 1, have one
uniform vec2 tintRange; // bias and scale
uniform vec3 middle, halfSize;
uniform float radius, up;

const int RAMP_ROW = 0, EXACT_ROW = 1, MATERIAL_ROW = 2;

ivec2 onRamp(float place) { return ivec2(clamp(place, 0.0, 1.0) * 255.0 + 0.5, RAMP_ROW); }

vec3 ramp(float place) { return texelFetch(palette, onRamp(place), 0).rgb; }

vec3 paint(float wholeTint, vec3 position) {
    vec3 offset = position - middle;
    float tint = tintRange.x + tintRange.y * wholeTint;
    float place = tint;
    // The renderer puts the modes of render3d/internal/coloring here. Each sets place, or returns its own color.
#pragma colorings
    float state = max(wholeTint, 1.0); // where the tint tells no cells apart it is 0
    ivec2 texel = state <= exactColors ? ivec2(state, EXACT_ROW) : onRamp(place);
    return texelFetch(palette, texel, 0).rgb;
}
