#version 330 core

// Blurs along one axis, with a bright core and a long faint skirt, as a lens does.
uniform sampler2D source;
uniform vec2 axis;
uniform float reach; // in texels

out vec4 blurred;

void main() {
    ivec2 last = textureSize(source, 0) - 1;
    vec4 sum = vec4(0);
    for (float i = -floor(reach); i <= reach; i++) {
        float x = i / reach;
        float weight = exp(-40.0 * x * x) + 0.6 * (1.0 - x * x) * exp(-3.0 * x * x);
        ivec2 texel = clamp(ivec2(gl_FragCoord.xy + i * axis), ivec2(0), last);
        sum += weight * vec4(texelFetch(source, texel, 0).rgb, 1);
    }
    blurred = sum / sum.a;
}
