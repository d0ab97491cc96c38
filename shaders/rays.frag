#version 330 core
#include "surface.glsl"
#include "shade.glsl"

// A texel of cells is 32 cells along x. Occupancy comes first, and then a copy
// of that width for each binary digit of the tint. A texel of bricks is 8x8x8 cells.
uniform usampler3D cells, bricks;
uniform ivec3 size;
uniform int tintDigits;
uniform vec3 corner;              // of the volume, relative to the camera
uniform mat3 rayOrigin, rayDirection; // each linear in (pixel, 1)
uniform float nearest;            // where rays begin
uniform mat4 matrix;
uniform bool shadows;

in vec2 pixel;
out vec4 color;

uint bitAt(ivec3 p, int plane) {
    return texelFetch(cells, ivec3((plane * size.x + p.x) >> 5, p.yz), 0).r >> (p.x & 31) & 1u;
}

bool inside(ivec3 p) { return all(lessThan(uvec3(p), uvec3(size))); }

// march walks from cell p to the first full one. It leaves t at the hit, and axis on the axis of the face.
bool march(vec3 origin, vec3 direction, inout ivec3 p, inout float t, inout vec3 axis) {
    vec3 inverse = 1.0 / direction, forward = step(0.0, direction);
    while (inside(p)) {
        // A brick's bits say which of its eight corners, each 4x4x4, have cells.
        uint brick = texelFetch(bricks, p >> 3, 0).r;
        ivec3 corner = p >> 2 & 1;
        int skip = brick == 0u ? 7 : (brick >> (corner.x + 2 * corner.y + 4 * corner.z) & 1u) == 0u ? 3 : 0;
        if (bitAt(p, 0) != 0u) return true;
        vec3 low = vec3(p & ~skip), far = low + forward * float(skip);
        vec3 exits = (far + forward - origin) * inverse;
        t = min(exits.x, min(exits.y, exits.z));
        axis = exits.x == t ? vec3(1, 0, 0) : exits.y == t ? vec3(0, 1, 0) : vec3(0, 0, 1);
        // Clamping to the box just left keeps rounding from ever stepping back.
        vec3 reached = clamp(floor(origin + t * direction), min(vec3(p), far), max(vec3(p), far));
        p = ivec3(mix(reached, far + 2.0 * forward - 1.0, axis));
    }
    return false;
}

void main() {
    vec3 origin = rayOrigin * vec3(pixel, 1) - corner, direction = normalize(rayDirection * vec3(pixel, 1));
    direction = mix(direction, vec3(1e-7), lessThan(abs(direction), vec3(1e-7)));
    vec3 entries = (vec3(size) * step(direction, vec3(0)) - origin) / direction;
    vec3 exits = (vec3(size) * step(0.0, direction) - origin) / direction;
    float entry = max(entries.x, max(entries.y, entries.z)), t = max(entry, nearest);
    vec3 axis = entries.x == entry ? vec3(1, 0, 0) : entries.y == entry ? vec3(0, 1, 0) : vec3(0, 0, 1);
    ivec3 p = clamp(ivec3(floor(origin + t * direction)), ivec3(0), size - 1);
    if (t >= min(exits.x, min(exits.y, exits.z))) p = ivec3(-1);
    if (!march(origin, direction, p, t, axis)) discard;

    vec3 normal = -axis * sign(direction), across = axis.zxy, along = axis.yzx, hit = origin + t * direction;
    ivec3 front = p + ivec3(normal);
    uint ring = 0u, tint = 0u;
    for (int i = 0; i < 8; i++) {
        int place = i + i / 4;
        ivec3 q = front + (place % 3 - 1) * ivec3(across) + (place / 3 - 1) * ivec3(along);
        ring |= (inside(q) ? bitAt(q, 0) : 0u) << i;
    }
    for (int digit = 0; digit < tintDigits; digit++) tint |= bitAt(p, digit + 1) << digit;
    Surface s = surface(float(tint), corner + vec3(p) + 0.5, normal, ring);
    if (!shadows || dot(normal, sun) <= 0.0) front = ivec3(-1);
    float sunlit = march(hit, sun, front, t, axis) ? 0.0 : 1.0;
    color = shade(s.ambient, s.direct, s.corners, vec2(dot(hit - vec3(p), across), dot(hit - vec3(p), along)), sunlit);
    vec4 clip = matrix * vec4(hit + corner, 1);
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
}
