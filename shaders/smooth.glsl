// The smooth style: the surface on which a quadratic B-spline through the cells' amounts has the value LEVEL.
// Within one cell the spline depends on the 27 amounts around it, and both it and its slope are continuous.
const float LEVEL = 0.5;
// A ray looks at the spline so many times on its way through a cell.
const int LOOKS = 4;

// Each matrix is one layer along z, and each of its columns a row along x.
struct Spline {
    mat3 low, middle, high;
};

vec3 rowAround(ivec3 cell) {
    const ivec3 X = ivec3(1, 0, 0);
    return vec3(texelAt(cell - X).amount, texelAt(cell).amount, texelAt(cell + X).amount);
}

mat3 layerAround(ivec3 cell) {
    const ivec3 Y = ivec3(0, 1, 0);
    return mat3(rowAround(cell - Y), rowAround(cell), rowAround(cell + Y));
}

Spline splineAround(ivec3 cell) {
    const ivec3 Z = ivec3(0, 0, 1);
    return Spline(layerAround(cell - Z), layerAround(cell), layerAround(cell + Z));
}

// weights and slopes take a place from -0.5 to 0.5 across the middle one of three cells.
vec3 weights(float x) { return vec3(0.5 * (0.5 - x) * (0.5 - x), 0.75 - x * x, 0.5 * (0.5 + x) * (0.5 + x)); }

vec3 slopes(float x) { return vec3(x - 0.5, -2.0 * x, x + 0.5); }

float weigh(Spline s, vec3 x, vec3 y, vec3 z) { return dot(x, (s.low * z.x + s.middle * z.y + s.high * z.z) * y); }

float excessAt(Spline s, vec3 p) { return weigh(s, weights(p.x), weights(p.y), weights(p.z)) - LEVEL; }

vec3 gradientAt(Spline s, vec3 p) {
    vec3 x = weights(p.x), y = weights(p.y), z = weights(p.z);
    return vec3(weigh(s, slopes(p.x), y, z), weigh(s, x, slopes(p.y), z), weigh(s, x, y, slopes(p.z)));
}

bool meet(Ray ray, inout float medium, inout Hit hit) {
    Spline spline = splineAround(ray.cell);
    vec3 place = positionOf(ray) - centerOf(ray.cell);
    float chord = least((0.5 * sign(ray.direction) - place) * ray.inverse);
    vec3 stride = ray.direction * chord / float(LOOKS);
    float excess = excessAt(spline, place);
    vec3 entry = place;
    bool met = false;
    // Whether the ray is outside goes by its medium, since a flat surface lies just where two cells' splines join.
    for (int look = 0; look < LOOKS; look++) {
        float next = excessAt(spline, place + stride);
        if (!met && medium == 0.0 && next >= 0.0) {
            met = true;
            entry = place + stride * clamp(excess / min(excess - next, -1e-9), 0.0, 1.0);
        }
        medium = step(0.0, next);
        place += stride;
        excess = next;
    }
    vec3 outward = -gradientAt(spline, entry) - 1e-6 * ray.direction; // which is never zero
    hit = Hit(centerOf(ray.cell) + entry, normalize(outward), ray.cell);
    return met;
}

// materialOn blends those of the eight cells around a point just under the surface.
Material materialOn(Hit hit) {
    vec3 place = hit.position - 0.3 * hit.normal - 0.5;
    vec3 beyond = smoothstep(0.0, 1.0, fract(place));
    Material sum = Material(vec3(0), 0.0, 0.0);
    float total = 1e-9;
    for (int i = 0; i < 8; i++) {
        ivec3 side = ivec3(i, i >> 1, i >> 2) & 1;
        ivec3 cell = ivec3(floor(place)) + side;
        vec3 shares = mix(1.0 - beyond, beyond, vec3(side));
        float weight = shares.x * shares.y * shares.z * texelAt(cell).amount;
        Material part = materialAt(cell, hit.position);
        sum.albedo += weight * part.albedo;
        sum.glow += weight * part.glow;
        total += weight;
    }
    return Material(sum.albedo / total, materialAt(hit.cell, hit.position).opacity, sum.glow / total);
}
