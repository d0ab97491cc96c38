// Marches rays through the textures that render3d/volume.go describes.
#include "grid.glsl"

uniform usampler3D cells, bricks;
uniform int chunksDeep, tintDigits;

// texelOf returns where a cell is in the texture of cells, or with a shift of 3, where its brick is in that of bricks.
ivec3 texelOf(ivec3 p, int shift) {
    ivec2 word = ivec2(p.y & 31, p.y & ~31 | p.z & 31) >> shift;
    return ivec3(2 * word.x + (p.x >> 5 & 1), word.y, (p.x >> 6) * chunksDeep + (p.z >> 5));
}

// Plane 0 says which cells are full, and the planes after it are the digits of their tints.
uint bitAt(ivec3 p, int plane) {
    return texelFetch(cells, texelOf(p, 0) + ivec3(64 * plane, 0, 0), 0).r >> (p.x & 31) & 1u;
}

float tintAt(ivec3 p) {
    uint tint = 0u;
    for (int digit = 0; digit < tintDigits; digit++) tint |= bitAt(p, digit + 1) << digit;
    return float(tint);
}

// emptyMask returns one less than the side of the empty cube that p is known to be in: a brick, an octant or itself.
int emptyMask(ivec3 p) {
    uint brick = texelFetch(bricks, texelOf(p, 3), 0).r >> (p.x & 24) & 255u;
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
