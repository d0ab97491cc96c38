#version 330 core
#include "sums.glsl"

// Turns a photo's sums into the mean illumination, and the standard error of its brightness.
uniform sampler2D lightSums, albedoSums;
uniform float paths;

out vec4 illumination;

void main() {
    vec4 light = texelFetch(lightSums, ivec2(gl_FragCoord.xy), 0);
    vec4 albedo = texelFetch(albedoSums, ivec2(gl_FragCoord.xy), 0);
    float coverage = max(albedo.a, 1e-9);
    vec3 mean = light.rgb / (albedo.rgb + SHEEN * coverage);
    float brightness = brightnessOf(mean);
    // A few paths may agree by chance, so the variance starts from a guess.
    float variance = max(light.a / coverage - brightness * brightness, 0.0) + 0.3 / paths;
    illumination = vec4(mean, sqrt(variance / paths));
}
