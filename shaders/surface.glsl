// What is the same over a whole face: its color under the sky and under the sun, in linear light.
#include "paint.glsl"

uniform vec3 sun;                // towards it
uniform vec3 cutPlane, cutNormal; // for each axis; the normal is 0 where there is no cut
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
    vec3 albedo = pow(paint(tint, center), vec3(2.2));
    vec3 sky = mix(vec3(0.17, 0.16, 0.19), vec3(0.40, 0.44, 0.52), 0.5 + 0.5 * up * normal.y - 0.2 * normal.x);
    Surface s = Surface(
        albedo * sky, albedo * vec3(0.88, 0.80, 0.68) * max(dot(normal, sun), 0.0),
        vec4(openness(ring, 3, 1, 0), openness(ring, 4, 1, 2), openness(ring, 3, 6, 5), openness(ring, 4, 6, 7)));
    if (dot(normal, cutNormal) > 0.5 && abs(dot(abs(normal), center - cutPlane)) < 0.75) {
        // A cut is flat and warm, like the inked section of a drawing.
        s.ambient = mix(albedo, vec3(1.0, 0.30, 0.16), 0.62) * 0.92;
        s.direct = vec3(0);
    }
    return s;
}
