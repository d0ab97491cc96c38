// Takes rays from cell to cell through a 3D texture. Positions here are from the texture's corner.
uniform ivec3 firstCell, lastCell; // the corners of the box around the full ones
uniform vec3 corner;               // of the texture, relative to the camera

struct Ray {
    vec3 origin, direction;
    vec3 inverse; // of each part of the direction
    float t;      // how far it has come
    ivec3 cell;   // the one that it is in
    vec3 axis;    // that of the face by which it entered the cell
};

const ivec3 NOWHERE = ivec3(-1);

bool inside(ivec3 p) { return all(lessThanEqual(uvec3(p - firstCell), uvec3(lastCell - firstCell))); }

float least(vec3 v) { return min(v.x, min(v.y, v.z)); }

float greatest(vec3 v) { return max(v.x, max(v.y, v.z)); }

// axisOf returns the axis on which distances has the value t.
vec3 axisOf(vec3 distances, float t) {
    return distances.x == t ? vec3(1, 0, 0) : distances.y == t ? vec3(0, 1, 0) : vec3(0, 0, 1);
}

// aslant turns a direction by a hair, if need be, so that each of its parts can be divided by.
vec3 aslant(vec3 direction) { return mix(direction, vec3(1e-7), lessThan(abs(direction), vec3(1e-7))); }

vec3 positionOf(Ray ray) { return ray.origin + ray.t * ray.direction; }

// enter starts a ray where it first is in the box, but no nearer than t. If it misses, its cell is NOWHERE.
Ray enter(vec3 origin, vec3 direction, float t) {
    direction = aslant(direction);
    vec3 inverse = 1.0 / direction;
    vec3 toLow = (vec3(firstCell) - origin) * inverse, toHigh = (vec3(lastCell + 1) - origin) * inverse;
    vec3 entries = min(toLow, toHigh);
    float entry = greatest(entries);
    t = max(entry, t);
    ivec3 cell = clamp(ivec3(floor(origin + t * direction)), firstCell, lastCell);
    if (t >= least(max(toLow, toHigh))) cell = NOWHERE;
    return Ray(origin, direction, inverse, t, cell, axisOf(entries, entry));
}

// leave takes a ray out of the aligned cube that it is in, whose side is mask + 1: a power of two.
void leave(inout Ray ray, int mask) {
    vec3 forward = step(0.0, ray.direction);
    vec3 far = vec3(ray.cell & ~mask) + forward * float(mask); // the cube's last cell along each axis
    vec3 exits = (far + forward - ray.origin) * ray.inverse;
    ray.t = least(exits);
    ray.axis = axisOf(exits, ray.t);
    // Clamping to the cube just left keeps rounding from ever stepping back.
    vec3 here = vec3(ray.cell);
    vec3 reached = clamp(floor(positionOf(ray)), min(here, far), max(here, far));
    ray.cell = ivec3(mix(reached, far + 2.0 * forward - 1.0, ray.axis));
}
