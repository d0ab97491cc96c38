// Counts the cells that are not dead, and finds the box around them.
#include "engine/shape.glsl"

layout(std430, binding = 1) readonly restrict buffer Cells { uint cells[]; };
layout(std430, binding = 2) restrict buffer Tally {
    uint populationLow, populationHigh;
    int low[4], high[4];
};

const int NOWHERE = 0x7fffffff;

shared uint groupPopulation;
shared int groupLow[4], groupHigh[4];

void countOwnWords() {
    uint planes = number(0), words = number(1), threads = number(2);
    uint population = 0u;
    ivec4 least = ivec4(NOWHERE), most = ivec4(-1);
    for (uint n = thread(); n < words; n += threads) {
        ivec4 p = placeOf(n, size);
        uint index = rowAt(CELLS, p) + uint(p.x);
        uint live = 0u;
        for (uint plane = 0u; plane < planes; plane++) live |= cells[index + plane * planeWords(CELLS)];
        live &= inWorld(p.x);
        if (live == 0u) continue;
        population += uint(bitCount(live));
        least = min(least, ivec4(32 * p.x + findLSB(live), p.yzw));
        most = max(most, ivec4(32 * p.x + findMSB(live), p.yzw));
    }
    atomicAdd(groupPopulation, population);
    for (int axis = 0; axis < 4; axis++) {
        atomicMin(groupLow[axis], least[axis]);
        atomicMax(groupHigh[axis], most[axis]);
    }
}

void addGroupToTally() {
    uint before = atomicAdd(populationLow, groupPopulation);
    if (before + groupPopulation < before) atomicAdd(populationHigh, 1u);
    for (int axis = 0; axis < 4; axis++) {
        atomicMin(low[axis], groupLow[axis]);
        atomicMax(high[axis], groupHigh[axis]);
    }
}

void main() {
    bool leads = gl_LocalInvocationIndex == 0u;
    if (leads) {
        groupPopulation = 0u;
        groupLow = int[4](NOWHERE, NOWHERE, NOWHERE, NOWHERE);
        groupHigh = int[4](-1, -1, -1, -1);
    }
    memoryBarrierShared();
    barrier();
    if (!isSpare()) countOwnWords();
    memoryBarrierShared();
    barrier();
    if (leads) addGroupToTally();
}
