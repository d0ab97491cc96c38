#version 330 core
#include "gamma.glsl"

// The last pass over a technique's light. The light and the color are both multiplied by their alpha.
uniform sampler2D light;

out vec4 color;

// toneMap brings light of any strength within what a screen can show, and leaves what already is.
vec3 toneMap(vec3 light) { return min(light, 1.0); }

void main() {
    vec4 texel = texelFetch(light, ivec2(gl_FragCoord.xy), 0);
    vec3 own = texel.rgb / max(texel.a, 1e-4);
    color = vec4(toScreen(toneMap(own)), 1) * texel.a;
}
