// The first pass of a long sum: writes what each cell adds to it, with a margin of the cells beyond the edges.
#include "engine/shape.glsl"

layout(std430, binding = 1) readonly restrict buffer Now { uint now[]; };
layout(std430, binding = 2) readonly restrict buffer ByState { uint byState[]; };
layout(std430, binding = 3) writeonly restrict buffer Terms { uint terms[]; };

void main() {
    if (isSpare()) return;
    ivec4 withMargins = fourNumbers(0), margin = fourNumbers(4);
    uint seenPlanes = number(8);

    ivec4 cell = placeOf(thread(), withMargins) - margin;
    uint x = along(SINGLE_CELLS, 0, cell.x);
    uint word = rowAt(CELLS, cell) + (x >> 5);
    uint state = 0u;
    for (uint plane = 0u; plane < seenPlanes; plane++) {
        state |= (now[word + plane * planeWords(CELLS)] >> (x & 31u) & 1u) << plane;
    }
    terms[thread()] = byState[state];
}
