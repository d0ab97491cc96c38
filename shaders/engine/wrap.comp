// Where x wraps at a width that is not a whole number of words, gives each row the cells that lie beyond its ends.
#include "engine/shape.glsl"

layout(std430, binding = 1) restrict buffer Cells { uint cells[]; };

// cellsFrom returns 32 cells of a row, going round it as often as that takes.
uint cellsFrom(uint row, int x) {
    uint word = 0u;
    for (int filled = 0; filled < 32;) {
        x %= width;
        int n = min(32 - max(filled, x & 31), width - x);
        word |= (cells[row + uint(x >> 5)] >> (x & 31) & lowBits(n)) << filled;
        filled += n;
        x += n;
    }
    return word;
}

void main() {
    if (isSpare()) return;
    uint plane = number(0);
    uint row = plane * planeWords(CELLS) + rowAt(CELLS, placeOf(thread(), ivec4(1, size.yzw)));
    uint last = cellsFrom(row, 32 * (size.x - 1));
    uint east = cellsFrom(row, 32 * size.x);
    uint west = cellsFrom(row, width - 32 % width);
    cells[row + along(CELLS, 0, size.x - 1)] = last;
    cells[row + along(CELLS, 0, size.x)] = east;
    cells[row + along(CELLS, 0, -1)] = west;
}
