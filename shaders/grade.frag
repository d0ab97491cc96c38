#version 330 core
#include "gamma.glsl"

// Takes the place of develop.frag for light that may be brighter than a screen: it adds the backdrop and the bloom.
uniform sampler2D light, halo;
uniform vec2 haloSize; // in samples of the light
uniform float exposure, bloom;
uniform bool filmic, transparent;
uniform vec3 backdropTop, backdropBottom; // in sRGB
uniform float height;                     // of the whole picture

in vec2 pixel;
out vec4 color;

// The film's curve is straight from the toe to the shoulder.
const float TOE = 0.012, SHOULDER = 0.62;

// film deepens the darks, and bends strong light towards white without turning its hue.
vec3 film(vec3 light) {
    light = light * light / (light + TOE);
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float over = max(peak - SHOULDER, 0.0) / (1.0 - SHOULDER);
    float shown = min(peak, SHOULDER) + (1.0 - SHOULDER) * over / (1.0 + over);
    float bleach = 1.0 - 1.0 / (1.0 + 0.22 * (peak - shown));
    return shown * mix(light / peak, vec3(1), bleach);
}

// dither is less than half a level either way. It hides the bands of a gradient, and leaves a flat color exact.
float dither() { return (fract(dot(floor(pixel), vec2(0.7548777, 0.5698403))) - 0.5) * 0.9 / 255.0; }

void main() {
    vec4 texel = texelFetch(light, ivec2(gl_FragCoord.xy), 0);
    vec3 own = exposure * texel.rgb / max(texel.a, 1e-4);
    vec4 shown = vec4(filmic ? film(own) : min(own, 1.0), 1) * min(texel.a, 1.0);
    if (!transparent) shown += (1.0 - shown.a) * vec4(toLight(mix(backdropTop, backdropBottom, pixel.y / height)), 1);

    vec3 glare = 1.0 - exp(-bloom * textureLod(halo, gl_FragCoord.xy / haloSize, 0.0).rgb);
    shown += (1.0 - shown) * vec4(glare, max(glare.r, max(glare.g, glare.b)));
    color = vec4(toScreen(min(shown.rgb / max(shown.a, 1e-4), 1.0)) + dither(), 1) * shown.a;
}
