#version 330 core
#include "camera.glsl"
#include "volume.glsl"
#include "surface.glsl"
#include "shade.glsl"

uniform bool shadows;

in vec2 pixel;
out vec4 light;

// ringAround has a bit for each of the eight cells around one, in the plane of two axes.
uint ringAround(ivec3 p, ivec3 across, ivec3 along) {
    uint ring = 0u;
    for (int i = 0; i < 8; i++) {
        int place = i + i / 4; // of nine, without the middle
        ivec3 q = p + (place % 3 - 1) * across + (place / 3 - 1) * along;
        ring |= (inside(q) ? bitAt(q, 0) : 0u) << i;
    }
    return ring;
}

void main() {
    Ray ray = enter(originAt(pixel) - corner, directionAt(pixel), nearest);
    if (!march(ray)) discard;

    vec3 hit = positionOf(ray);
    vec3 normal = -ray.axis * sign(ray.direction);
    vec3 across = ray.axis.zxy, along = ray.axis.yzx;
    ivec3 front = ray.cell + ivec3(normal);
    uint ring = ringAround(front, ivec3(across), ivec3(along));
    Surface s = surface(tintAt(ray.cell), corner + vec3(ray.cell) + 0.5, normal, ring);

    bool mayBeShadowed = shadows && dot(normal, sun) > 0.0;
    Ray toSun = Ray(hit, aslant(sun), 1.0 / aslant(sun), 0.0, mayBeShadowed ? front : NOWHERE, ray.axis);
    float sunlit = march(toSun) ? 0.0 : 1.0;

    vec3 within = hit - vec3(ray.cell);
    light = shade(s.ambient, s.direct, s.corners, vec2(dot(within, across), dot(within, along)), sunlit);
    gl_FragDepth = depthOf(hit + corner);
}
