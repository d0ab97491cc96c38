// What is the same over a whole face: its color under the sky and under the sun, in linear light.
#include "light.glsl"

uniform float occlusion;

struct Surface {
    vec3 ambient, direct;
    vec4 corners; // how open each corner is to the sky
};

float openness(uint ring, int side, int otherSide, int corner) {
    uint a = ring >> side & 1u, b = ring >> otherSide & 1u;
    return 1.0 - occlusion * float(a + b + (a & b | ring >> corner & 1u));
}

// ring has a bit for each cell around the one in front of the face.
Surface surface(float tint, vec3 center, vec3 normal, uint ring) {
    vec3 albedo = albedoOf(tint, center);
    return Surface(
        albedo * skylightOn(normal), albedo * sunlightOn(normal),
        vec4(openness(ring, 3, 1, 0), openness(ring, 4, 1, 2), openness(ring, 3, 6, 5), openness(ring, 4, 6, 7)));
}
