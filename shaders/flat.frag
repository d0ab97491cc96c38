#version 330 core
#include "paint.glsl"

// Each texel is a cell: whether it is live (or how full its block is), its tint, and its heat.
uniform usampler2D cells;
uniform vec2 corner;    // of the texture, relative to the camera
uniform mat3 rayOrigin; // from (pixel, 1) to a position
uniform bool hexagons, trails, reduced;
uniform float gap;      // between cells, as a share of one

in vec2 pixel;
out vec4 color;

const mat2 SHEAR = mat2(1, 0, -0.5, 0.8660254);

// hexagon moves to the nearest cell center of a sheared lattice.
vec2 hexagon(vec2 position) {
    vec2 base = floor(position - 0.5), best = base;
    for (int i = 1; i < 4; i++) {
        vec2 cell = base + vec2(i & 1, i >> 1);
        if (length(SHEAR * (position - 0.5 - cell)) < length(SHEAR * (position - 0.5 - best))) best = cell;
    }
    return best;
}

void main() {
    vec2 position = (rayOrigin * vec3(pixel, 1)).xy - corner;
    vec2 cell = hexagons ? hexagon(position) : floor(position), offset = position - cell - 0.5;
    uvec3 value = texelFetch(cells, ivec2(cell), 0).rgb;
    vec2 away = abs(hexagons ? SHEAR * offset : offset);
    float fromMiddle = max(away.x, hexagons ? dot(away, vec2(0.5, 0.8660254)) : away.y);
    bool outside = any(greaterThanEqual(uvec2(ivec2(cell)), uvec2(textureSize(cells, 0))));
    if (outside || fromMiddle > 0.5 - gap && gap > 0.0 || value.r == 0u && (!trails || value.b == 0u)) discard;

    vec3 rgb = paint(float(value.g), vec3(corner + cell + 0.5, middle.z));
    float opacity = reduced ? min(0.42 + sqrt(float(value.r) / 255.0), 1.0) : 1.0;
    if (value.r == 0u) {
        float heat = float(value.b) / 63.0;
        rgb = ramp(1.0 - 0.55 * heat * heat);
        opacity = 0.42 * heat * heat;
    }
    color = vec4(rgb, 1) * opacity;
}
