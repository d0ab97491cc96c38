// The last pass of a long sum: turns the totals of a word's cells into a plane for each binary digit.
#include "engine/shape.glsl"

layout(std430, binding = 1) readonly restrict buffer Totals { uvec4 totals[]; };
layout(std430, binding = 2) writeonly restrict buffer Sums { uint sums[]; };

void main() {
    if (isSpare()) return;
    uint firstPlane = number(0), digits = number(1);

    uvec4 fours[8];
    for (int i = 0; i < 8; i++) fours[i] = totals[8u * thread() + uint(i)];
    for (uint digit = 0u; digit < digits; digit++) {
        uvec4 bits = uvec4(0);
        for (int i = 0; i < 8; i++) bits |= (fours[i] >> digit & 1u) << (4 * i);
        sums[(firstPlane + digit) * planeWords(SUMS) + thread()] = bits.x | bits.y << 1 | bits.z << 2 | bits.w << 3;
    }
}
