// Moves some words of a box of one plane between the cells and a buffer in which they lie with no gaps.
#include "engine/shape.glsl"

layout(std430, binding = 1) restrict buffer Cells { uint cells[]; };
layout(std430, binding = 2) restrict buffer Parcel { uint parcel[]; };

void main() {
    if (isSpare()) return;
    ivec4 corner = fourNumbers(0), boxSize = fourNumbers(4);
    uint plane = number(8), firstWord = number(9);
    bool isUpload = number(10) != 0u;

    ivec4 p = corner + placeOf(firstWord + thread(), boxSize);
    bool isInWorld = p.x < size.x; // the processor's words are twice as wide, so a row may have one more
    uint index = plane * planeWords(CELLS) + rowAt(CELLS, p) + uint(p.x);
    if (!isUpload) {
        parcel[thread()] = isInWorld ? cells[index] & inWorld(p.x) : 0u;
    } else if (isInWorld) {
        cells[index] = parcel[thread()];
    }
}
