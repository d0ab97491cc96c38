// What every shader of the gpu engine starts with. The engine defines DIMS, NUMBERS and GROUP_SIZE.
layout(local_size_x = GROUP_SIZE) in;

// A pass may be cut into several dispatches. The first two numbers say which of its threads this one has,
// and the rest are the shader's own.
layout(location = 0) uniform uint numbers[NUMBERS];

uint thread() { return numbers[0] + gl_GlobalInvocationID.x; }
bool isSpare() { return thread() >= numbers[1]; }

uint number(int i) { return numbers[2 + i]; }
ivec4 fourNumbers(int i) { return ivec4(number(i), number(i + 1), number(i + 2), number(i + 3)); }

// placeOf returns the n-th place in a box, x fastest. The last axis has no end.
ivec4 placeOf(uint n, ivec4 size) {
    ivec4 place = ivec4(0);
    for (int axis = 0; axis < DIMS - 1; axis++) {
        place[axis] = int(n % uint(size[axis]));
        n /= uint(size[axis]);
    }
    place[DIMS - 1] = int(n);
    return place;
}
