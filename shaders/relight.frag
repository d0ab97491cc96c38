#version 330 core
#include "sums.glsl"

// Multiplies a photo's albedo back into its illumination.
uniform sampler2D illumination, albedoSums;
uniform float paths;

out vec4 light;

void main() {
    vec4 albedo = texelFetch(albedoSums, ivec2(gl_FragCoord.xy), 0) / paths;
    vec3 mean = texelFetch(illumination, ivec2(gl_FragCoord.xy), 0).rgb;
    light = vec4(mean * (albedo.rgb + SHEEN * albedo.a), albedo.a);
}
