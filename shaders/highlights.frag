#version 330 core

// Shrinks the light, and keeps only what is bright enough to bloom.
uniform sampler2D light;
uniform int shrink; // the side of the square of samples that makes one texel
uniform float exposure;

out vec4 highlight;

// Light blooms more and more from the first of these strengths to the second.
const vec2 THRESHOLD = vec2(0.5, 2.0);

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * shrink, last = textureSize(light, 0) - 1;
    vec3 sum = vec3(0);
    for (int y = 0; y < shrink; y++) {
        for (int x = 0; x < shrink; x++) {
            vec3 own = exposure * texelFetch(light, min(first + ivec2(x, y), last), 0).rgb;
            sum += own * smoothstep(THRESHOLD.x, THRESHOLD.y, max(own.r, max(own.g, own.b)));
        }
    }
    highlight = vec4(sum / float(shrink * shrink), 1);
}
