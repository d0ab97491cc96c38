// Random numbers for one path of one pixel.
//
// A pixel's paths come in batches. Over a batch, each call of random2 gives points that cover the unit square
// evenly: they are a lattice, with a shift and an order that are that call's own.
uniform int path;      // its number
uniform int batchSize; // a power of two

// The lattice's step is the inverse of the plastic number and its square, in units of 2^-32.
const uvec2 LATTICE_STEP = uvec2(3242174889u, 2447445414u);

uint randomState;

uint scramble(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

// seedRandom takes a sample's place in the whole picture, so that tiles and strips change nothing.
void seedRandom(uvec2 place) {
    randomState = scramble(place.x + scramble(place.y + scramble(uint(path / batchSize))));
}

vec2 random2() {
    uint order = scramble(randomState += 0x9e3779b9u);
    uint shift = scramble(order);
    // An xor, an odd multiple and a sum each permute the numbers of a batch.
    uint index = ((uint(path) ^ order) * (order >> 8 | 1u) + (order >> 16)) & uint(batchSize - 1);
    index ^= index >> 3;
    uvec2 point = index * LATTICE_STEP + uvec2(shift, shift << 16);
    return vec2(point >> 8) / 16777216.0;
}

const float TAU = 6.2831853;

vec2 onDisc(vec2 random) { return sqrt(random.x) * vec2(cos(TAU * random.y), sin(TAU * random.y)); }

// around returns the direction of an offset, given along two perpendiculars of an axis and then the axis.
vec3 around(vec3 axis, vec3 offset) {
    vec3 across = normalize(cross(axis, abs(axis.x) < 0.6 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    return normalize(mat3(across, cross(axis, across), axis) * offset);
}

// scatter returns a direction off a matte surface: each is as likely as the cosine of its angle to the normal.
vec3 scatter(vec3 normal, vec2 random) { return around(normal, vec3(onDisc(random), sqrt(1.0 - random.x))); }
