// Reads the texture that render3d/internal/field describes. With MORPH there are two, and cells are between them.
#include "grid.glsl"
#include "light.glsl"

uniform sampler3D field, fieldBefore;
uniform vec3 fieldSize;
uniform float phase;        // from 0 at fieldBefore to 1 at field
uniform float glowStrength;

const float FULL = 160.0 / 255.0; // the amount of a full cell

struct Texel {
    float state, tint, amount;
    int skip;
};

struct Material {
    vec3 albedo;
    float opacity, glow;
};

Texel texelOf(sampler3D texels, ivec3 cell) {
    vec4 parts = texelFetch(texels, cell, 0);
    vec4 whole = round(parts * 255.0);
    return Texel(whole.r, whole.g, parts.b / FULL, int(whole.a));
}

// texelAt returns a cell as it is between the two fields. One that is dying keeps its state to the end.
Texel texelAt(ivec3 cell) {
    Texel texel = texelOf(field, cell);
#ifdef MORPH
    Texel before = texelOf(fieldBefore, cell);
    bool changes = (texel.state > 0.0) != (before.state > 0.0);
    texel.skip = changes ? 0 : min(texel.skip, before.skip);
    texel.amount = mix(before.amount, texel.amount, phase);
    if (texel.state == 0.0) {
        texel.state = before.state;
        texel.tint = before.tint;
    }
#endif
    return texel;
}

// blendAt returns the tint and the amount at a position, as a mean of the eight cells around it.
vec2 blendAt(vec3 position) {
    vec2 parts = textureLod(field, position / fieldSize, 0.0).gb;
#ifdef MORPH
    vec2 before = textureLod(fieldBefore, position / fieldSize, 0.0).gb;
    // A tint counts for as much as there is of it.
    float share = phase * parts.y / max(mix(before.y, parts.y, phase), 1e-6);
    parts = mix(before, parts, vec2(share, phase));
#endif
    return parts * vec2(255.0, 1.0 / FULL);
}

float amountAt(vec3 position) { return blendAt(position).y; }

Material materialOf(Texel texel, vec3 position) {
    vec2 own = texelFetch(palette, ivec2(texel.state, MATERIAL_ROW), 0).rg;
    return Material(albedoOf(texel.tint, corner + position), own.r, own.g * glowStrength);
}

// materialAt returns that of a cell, with the colors that go by place taken at a position.
Material materialAt(ivec3 cell, vec3 position) {
    Material now = materialOf(texelAt(cell), position);
#ifdef MORPH
    Texel texel = texelOf(fieldBefore, cell);
    Material before = materialOf(texel, position);
    float share = texel.state > 0.0 ? phase : 1.0;
    now.albedo = mix(before.albedo, now.albedo, share);
    now.opacity = mix(before.opacity, now.opacity, share);
    now.glow = mix(before.glow, now.glow, share);
#endif
    return now;
}

// seek takes a ray on to the first cell that may have something to draw, and reports whether there is one.
// If it passes any, medium becomes the state of the last.
bool seek(inout Ray ray, inout float medium) {
    while (inside(ray.cell)) {
        Texel texel = texelAt(ray.cell);
        if (texel.skip == 0) return true;
        medium = texel.state;
        leave(ray, texel.skip - 1);
    }
    return false;
}
