// Finds words in the buffers, by the tables that world/internal/gpu/shape.go describes.
#include "engine/threads.glsl"

layout(std430, binding = 0) readonly restrict buffer Shape {
    ivec4 size; // in words along x, and in cells along the other axes
    int width;  // in cells
    uint tables[];
};

const int CELLS = 0, SUMS = 1, SINGLE_CELLS = 2, FIRST_FIELD = 3;

uint along(int table, int axis, int coordinate) { return tables[int(tables[5 * table + axis]) + coordinate]; }

uint planeWords(int table) { return tables[5 * table + 4]; }

uint rowAt(int table, ivec4 place) {
    uint index = 0u;
    for (int axis = 1; axis < DIMS; axis++) index += along(table, axis, place[axis]);
    return index;
}

uint lowBits(int n) { return ~0u >> (32 - n); }

// inWorld marks the bits of a row's word that are cells.
uint inWorld(int x) { return lowBits(min(width - 32 * x, 32)); }
