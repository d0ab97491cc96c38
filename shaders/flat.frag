#version 330 core
#include "camera.glsl"
#include "gamma.glsl"
#include "paint.glsl"

// Each texel is a cell: its state (or how full its block is), its tint, its heat,
// and the tint that it had before, which is 0 only if it was dead.
uniform usampler2D cells;
uniform vec2 corner; // of the texture, relative to the camera
uniform bool hexagons, trails, reduced;
uniform float gap;   // between cells, as a share of one
uniform float phase; // from 0 for the cells as they were before to 1 for them now

in vec2 pixel;
out vec4 light;

const mat2 SHEAR = mat2(1, 0, -0.5, 0.8660254);
const float MAX_HEAT = 63.0;
// The opacity of the emptiest block, and of the freshest trail.
const float FAINT = 0.42;

// hexagon moves to the nearest cell center of a sheared lattice.
vec2 hexagon(vec2 position) {
    vec2 base = floor(position - 0.5), best = base;
    for (int i = 1; i < 4; i++) {
        vec2 cell = base + vec2(i & 1, i >> 1);
        if (length(SHEAR * (position - 0.5 - cell)) < length(SHEAR * (position - 0.5 - best))) best = cell;
    }
    return best;
}

// inGap reports whether a place, given from its cell's center, is outside a cell of some width.
bool inGap(vec2 offset, float width) {
    vec2 away = abs(hexagons ? SHEAR * offset : offset);
    float fromMiddle = max(away.x, hexagons ? dot(away, vec2(0.5, 0.8660254)) : away.y);
    return (gap > 0.0 || width < 1.0) && fromMiddle >= (0.5 - gap) * width;
}

#ifdef ICONS
uniform sampler2DArray icons; // a layer for each state from 1; the last goes for all later ones
uniform bool iconsAreMasks;
uniform float iconDetail;     // the mipmap level that suits the cells' size

// icon returns the color and the opacity of a cell at a place, given from its center.
vec4 icon(uint state, vec3 color, vec2 offset) {
    vec2 place = (hexagons ? SHEAR * offset : offset) + 0.5;
    vec4 texel = textureLod(icons, vec3(place, state - 1u), iconDetail);
    return iconsAreMasks ? vec4(color, texel.r) : vec4(texel.rgb / max(texel.a, 1e-3), texel.a);
}
#endif

void main() {
    vec2 position = originAt(pixel).xy - corner;
    vec2 cell = hexagons ? hexagon(position) : floor(position);
    uvec4 value = texelFetch(cells, ivec2(cell), 0);
    bool outside = any(greaterThanEqual(uvec2(ivec2(cell)), uvec2(textureSize(cells, 0))));
    bool live = value.r != 0u;
    bool trail = trails && value.b != 0u;
    vec3 center = vec3(corner + cell + 0.5, middle.z);
    vec3 color = paint(float(value.g), center);
#ifdef MORPH
    bool wasLive = value.a != 0u;
    float width = wasLive == live ? float(live) : sqrt(live ? phase : 1.0 - phase);
    if (wasLive) color = mix(paint(float(value.a), center), color, live ? phase : 0.0);
    trail = trail && !live;
    live = !inGap(position - cell - 0.5, width);
#endif
    if (outside || inGap(position - cell - 0.5, 1.0) || !live && !trail) discard;

    float opacity = reduced ? min(FAINT + sqrt(float(value.r) / 255.0), 1.0) : 1.0;
    if (!live) {
        float heat = float(value.b) / MAX_HEAT;
        color = ramp(1.0 - 0.55 * heat * heat);
        opacity = FAINT * heat * heat;
    }
#ifdef ICONS
    if (live && value.r != 0u) {
        vec4 drawn = icon(value.r, color, position - cell - 0.5);
        color = drawn.rgb;
        opacity = drawn.a;
    }
#endif
    // A whole level of 255 comes back unchanged from the half floats that light is kept in.
    light = vec4(toLight(round(color * 255.0) / 255.0), 1) * opacity;
}
