// Marches rays through the textures that render3d/volume.go describes.
#include "grid.glsl"

uniform usampler3D cells, bricks;
uniform int planeWidth, tintDigits;

// Plane 0 says which cells are full, and the planes after it are the digits of their tints.
uint bitAt(ivec3 p, int plane) {
    return texelFetch(cells, ivec3((plane * planeWidth + p.x) >> 5, p.yz), 0).r >> (p.x & 31) & 1u;
}

float tintAt(ivec3 p) {
    uint tint = 0u;
    for (int digit = 0; digit < tintDigits; digit++) tint |= bitAt(p, digit + 1) << digit;
    return float(tint);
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
    while (inside(ray.cell)) {
        int mask = emptyMask(ray.cell);
        if (bitAt(ray.cell, 0) != 0u) return true;
        leave(ray, mask);
    }
    return false;
}
