// The second pass of a long sum: adds some of its taps to the totals of four cells in a row.
// A tap is the weights of four neighbors in a row, so two loads of terms serve sixteen products.
#include "engine/shape.glsl"

struct Tap {
    uvec4 weights;
    uint distance; // from the corner of the stencil, in fours of terms
};

layout(std430, binding = 1) readonly restrict buffer Terms { uvec4 terms[]; };
layout(std430, binding = 2) readonly restrict buffer Taps { Tap taps[]; };
layout(std430, binding = 3) restrict buffer Totals { uvec4 totals[]; };

void main() {
    if (isSpare()) return;
    ivec4 strides = fourNumbers(0);
    uint firstTap = number(4), endTap = number(5);

    ivec4 apart = placeOf(thread(), ivec4(8 * size.x, size.yzw)) * strides;
    uint corner = uint(apart.x + apart.y + apart.z + apart.w);
    uvec4 total = firstTap == 0u ? uvec4(0) : totals[thread()];
    for (uint i = firstTap; i < endTap; i++) {
        uvec4 w = taps[i].weights;
        uint at = corner + taps[i].distance;
        uvec4 a = terms[at], b = terms[at + 1u];
        total += w.x * a + w.y * uvec4(a.yzw, b.x) + w.z * uvec4(a.zw, b.xy) + w.w * uvec4(a.w, b.xyz);
    }
    totals[thread()] = total;
}
