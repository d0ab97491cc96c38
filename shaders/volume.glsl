// Marches rays through the textures that render3d/volume.go describes. Positions here are from the volume's corner.
uniform usampler3D cells, bricks;
uniform ivec3 firstCell, lastCell; // the corners of the box around the full ones
uniform int planeWidth, tintDigits;
uniform vec3 corner; // of the volume, relative to the camera

struct Ray {
    vec3 origin, direction;
    float t;    // how far it has come
    ivec3 cell; // the one that it is in
    vec3 axis;  // that of the face by which it entered the cell
};

const ivec3 NOWHERE = ivec3(-1);

bool inside(ivec3 p) { return all(lessThanEqual(uvec3(p - firstCell), uvec3(lastCell - firstCell))); }

// Plane 0 says which cells are full, and the planes after it are the digits of their tints.
uint bitAt(ivec3 p, int plane) {
    return texelFetch(cells, ivec3((plane * planeWidth + p.x) >> 5, p.yz), 0).r >> (p.x & 31) & 1u;
}

float tintAt(ivec3 p) {
    uint tint = 0u;
    for (int digit = 0; digit < tintDigits; digit++) tint |= bitAt(p, digit + 1) << digit;
    return float(tint);
}

// axisOf returns the axis on which distances has the value t.
vec3 axisOf(vec3 distances, float t) {
    return distances.x == t ? vec3(1, 0, 0) : distances.y == t ? vec3(0, 1, 0) : vec3(0, 0, 1);
}

// enter starts a ray where it first is in the volume, but no nearer than t. If it misses, its cell is NOWHERE.
Ray enter(vec3 origin, vec3 direction, float t) {
    direction = mix(direction, vec3(1e-7), lessThan(abs(direction), vec3(1e-7)));
    vec3 toLow = (vec3(firstCell) - origin) / direction, toHigh = (vec3(lastCell + 1) - origin) / direction;
    vec3 entries = min(toLow, toHigh), exits = max(toLow, toHigh);
    float entry = max(entries.x, max(entries.y, entries.z));
    t = max(entry, t);
    ivec3 cell = clamp(ivec3(floor(origin + t * direction)), firstCell, lastCell);
    if (t >= min(exits.x, min(exits.y, exits.z))) cell = NOWHERE;
    return Ray(origin, direction, t, cell, axisOf(entries, entry));
}

// emptyMask returns one less than the side of the empty cube that p is known to be in: a brick, an octant or itself.
int emptyMask(ivec3 p) {
    uint brick = texelFetch(bricks, p >> 3, 0).r;
    ivec3 octant = p >> 2 & 1;
    bool octantIsEmpty = (brick >> (octant.x + 2 * octant.y + 4 * octant.z) & 1u) == 0u;
    return brick == 0u ? 7 : octantIsEmpty ? 3 : 0;
}

// march takes a ray on to the first full cell, which may be the one that it is in. It reports whether there is one.
bool march(inout Ray ray) {
    vec3 inverse = 1.0 / ray.direction;
    vec3 forward = step(0.0, ray.direction);
    while (inside(ray.cell)) {
        int mask = emptyMask(ray.cell);
        if (bitAt(ray.cell, 0) != 0u) return true;
        vec3 far = vec3(ray.cell & ~mask) + forward * float(mask); // the cube's last cell along each axis
        vec3 exits = (far + forward - ray.origin) * inverse;
        ray.t = min(exits.x, min(exits.y, exits.z));
        ray.axis = axisOf(exits, ray.t);
        // Clamping to the box just left keeps rounding from ever stepping back.
        vec3 here = vec3(ray.cell);
        vec3 reached = clamp(floor(ray.origin + ray.t * ray.direction), min(here, far), max(here, far));
        ray.cell = ivec3(mix(reached, far + 2.0 * forward - 1.0, ray.axis));
    }
    return false;
}
