#version 330 core
#include "camera.glsl"
#include "sums.glsl"

// One pass of an a-trous filter over the illumination. It blurs only along a surface,
// and only across differences that noise can explain.
uniform sampler2D illumination, albedoSums, geometrySums;
uniform int spacing;     // between the texels that are read
uniform float quality;
uniform float footprint; // the width of a sample, in cells

in vec2 pixel;
out vec4 filtered;

// A neighbor's weight falls by e at each of these differences.
const float NORMAL_TOLERANCE = 0.3;
const float PLANE_TOLERANCE = 0.25; // in cells
const float NOISE_TOLERANCE = 2.5;  // in standard errors

struct Patch {
    vec4 illumination;
    vec3 normal, position;
    float coverage;
};

Patch patchAt(ivec2 offset) {
    ivec2 texel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(illumination, 0) - 1);
    vec2 place = pixel + vec2(offset.x, -offset.y) / quality;
    float coverage = texelFetch(albedoSums, texel, 0).a;
    vec4 geometry = texelFetch(geometrySums, texel, 0) / max(coverage, 1e-9);
    vec3 position = originAt(place) + geometry.a * (rayDirection * vec3(place, 1));
    return Patch(texelFetch(illumination, texel, 0), geometry.xyz, position, coverage);
}

float likeness(Patch a, Patch b) {
    vec3 turn = (a.normal - b.normal) / NORMAL_TOLERANCE;
    float offPlane = abs(dot(a.normal, b.position - a.position)) / (PLANE_TOLERANCE + footprint);
    float noise = NOISE_TOLERANCE * length(vec2(a.illumination.a, b.illumination.a)) + 1e-4;
    float contrast = abs(brightnessOf(a.illumination.rgb - b.illumination.rgb)) / noise;
    return b.coverage > 0.0 ? exp(-dot(turn, turn) - offPlane - contrast) : 0.0;
}

void main() {
    Patch own = patchAt(ivec2(0));
    vec3 sum = own.illumination.rgb;
    float variance = own.illumination.a * own.illumination.a;
    float total = 1.0;
    for (int i = 0; i < 8; i++) {
        int place = i + i / 4; // of nine, without the middle
        ivec2 offset = ivec2(place % 3, place / 3) - 1;
        Patch other = patchAt(spacing * offset);
        float weight = likeness(own, other) * (offset.x * offset.y == 0 ? 0.75 : 0.5);
        sum += weight * other.illumination.rgb;
        variance += weight * weight * other.illumination.a * other.illumination.a;
        total += weight;
    }
    filtered = vec4(sum, sqrt(variance)) / total;
}
