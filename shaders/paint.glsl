// A cell's color, in sRGB. view.Paint.At is the same in Go.
const int BY_TINT = 0, BY_AGE = 1, BY_DISTANCE = 2, BY_HEIGHT = 3, BY_POSITION = 4;

uniform int coloring;
uniform sampler2D palette;
uniform vec2 tintRange; // bias and scale
uniform vec3 middle, halfSize;
uniform float up;

vec3 ramp(float t) {
    return texelFetch(palette, ivec2(clamp(t, 0.0, 1.0) * 255.0 + 0.5, 0), 0).rgb;
}

vec3 paint(float tint, vec3 position) {
    vec3 offset = position - middle;
    float t = tintRange.x + tintRange.y * tint;
    if (coloring == BY_AGE) t = sqrt(max(t, 0.0));
    if (coloring == BY_DISTANCE) t = 1.3 - 1.45 * length(offset) / length(halfSize);
    if (coloring == BY_HEIGHT) t = 0.5 - 0.5 * up * offset.y / halfSize.y;
    if (coloring == BY_POSITION) return 0.62 + 0.36 * offset * vec3(1, up, 1) / halfSize;
    return ramp(t);
}
