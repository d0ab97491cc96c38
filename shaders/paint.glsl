// A cell's color, in sRGB.
uniform int coloring;
uniform sampler2D palette;
uniform vec2 tintRange; // bias and scale
uniform vec3 middle, halfSize;
uniform float up;

vec3 ramp(float place) {
    return texelFetch(palette, ivec2(clamp(place, 0.0, 1.0) * 255.0 + 0.5, 0), 0).rgb;
}

vec3 paint(float wholeTint, vec3 position) {
    vec3 offset = position - middle;
    float tint = tintRange.x + tintRange.y * wholeTint;
    float place = tint;
    // The renderer puts the modes of render3d/internal/coloring here. Each sets place, or returns its own color.
#pragma colorings
    return ramp(place);
}
