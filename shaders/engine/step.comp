// Steps a column of LENGTH words along the last axis.
#include "engine/shape.glsl"

layout(std430, binding = 1) readonly restrict buffer Now { uint now[]; };
layout(std430, binding = 2) writeonly restrict buffer Next { uint next[]; };
layout(std430, binding = 3) readonly restrict buffer Sums { uint sums[]; };
layout(std430, binding = 4) readonly restrict buffer Fields { uint fields[]; };

// Dice are made of 64-bit words. Here each is a uvec2, with its low half first.

uvec2 add64(uvec2 a, uvec2 b) {
    uint carry;
    uint low = uaddCarry(a.x, b.x, carry);
    return uvec2(low, a.y + b.y + carry);
}

uvec2 times64(uvec2 a, int n) {
    uint high, low;
    umulExtended(a.x, uint(n), high, low);
    return uvec2(low, high + a.y * uint(n));
}

// rotate64 turns a word left by 1 to 31 bits.
uvec2 rotate64(uvec2 a, int by) { return a << by | a.yx >> (32 - by); }

// halfFrom returns 32 bits of two words that follow each other, from one of the first's on.
uint halfFrom(uvec2 first, uvec2 second, int bit) {
    uvec2 pair = bit < 32 ? first : uvec2(first.y, second.x);
    return pair.x >> (bit & 31) | pair.y << 1 << (31 - (bit & 31));
}

void main() {
    if (isSpare()) return;
    ivec4 p = placeOf(thread(), size);
    // The last column overlaps the one before it, and writes the same cells again.
    p[DIMS - 1] = min(p[DIMS - 1] * LENGTH, size[DIMS - 1] - LENGTH);
    uint mask = inWorld(p.x);
    // The engine puts the rule's gates here.
#pragma gates
}
