// Finds where rays meet the surfaces of a field's cells. The file of each style has these functions:
//
//	bool meet(Ray ray, inout float medium, inout Hit hit)   does the ray enter a surface within its cell?
//	Material materialOn(Hit hit)
//	vec3 shadingNormal(Hit hit)
//	vec3 shadeQuickly(Hit hit, vec3 ambient, vec3 direct, vec3 toEye, float sunlit)
//
// It also has LIFT: how far off one of its surfaces a new ray starts, in cells.
//
// A ray's medium is the state of the body that it is in, or 0. It meets no surface of that body.
#include "field.glsl"

uniform float gap;
uniform float occlusion; // the share of the sky that each cell beside a corner hides
uniform bool flying;
uniform vec3 eye;
uniform float lampRange; // how far from a flying eye its light has fallen by half

struct Hit {
    vec3 position, normal;
    ivec3 cell;
};

const Hit NO_HIT = Hit(vec3(0), vec3(0, 1, 0), ivec3(0));
// The medium of a ray from the eye, which may be within a body.
const float UNKNOWN = -1.0;
// Cells shrink to nothing as a flying eye comes from the second of these distances to the first.
const vec2 CLEARING = vec2(2.5, 5.0);

vec3 centerOf(ivec3 cell) { return vec3(cell) + 0.5; }

// widthOf returns that of a cell's cube or ball.
float widthOf(ivec3 cell) {
    float width = 1.0 - gap;
#ifdef MORPH
    // The area in sight changes evenly, so a pattern does not pulse.
    float was = sign(texelOf(fieldBefore, cell).state), is = sign(texelOf(field, cell).state);
    width *= was == is ? 1.0 : sqrt(mix(was, is, phase));
#endif
    return flying ? width * smoothstep(CLEARING.x, CLEARING.y, distance(centerOf(cell), eye)) : width;
}

vec3 lamplightOn(Hit hit) {
    vec3 toEye = (eye - hit.position) / lampRange;
    float facing = max(dot(hit.normal, normalize(toEye)), 0.0);
    return flying ? vec3(0.8, 0.75, 0.67) * facing / (1.0 + dot(toEye, toEye)) : vec3(0);
}

// glowTowards returns what the eye sees of a glow. That is less than what lights its neighbors,
// and less again towards a surface's rim, so that a glowing cell keeps its color and its shape.
vec3 glowTowards(vec3 toEye, vec3 normal, Material material) {
    return material.albedo * material.glow * mix(0.1, 0.42, max(dot(normal, toEye), 0.0));
}

#if defined(BALLS)
#include "rounded.glsl"
#include "balls.glsl"
#elif defined(SMOOTH)
#include "rounded.glsl"
#include "smooth.glsl"
#else
#include "cubes.glsl"
#endif

// nextHit finds the next surface that a ray enters, and leaves the ray past that cell.
bool nextHit(inout Ray ray, inout float medium, inout Hit hit) {
    while (seek(ray, medium)) {
        bool met = meet(ray, medium, hit);
        leave(ray, 0);
        if (met) return true;
    }
    return false;
}

// trace finds the surface at which no more than a share of a ray's light is left.
// With a random share, each translucent surface stops the ray as often as it is opaque.
bool trace(Ray ray, float medium, float share, inout Hit hit) {
#ifdef TRANSLUCENT
    float left = 1.0;
    while (nextHit(ray, medium, hit)) {
        left *= 1.0 - materialAt(hit.cell, hit.position).opacity;
        if (left <= share) return true;
    }
    return false;
#else
    return nextHit(ray, medium, hit);
#endif
}

// rayFrom starts a little off a surface, so that rounding does not let the ray meet that again.
Ray rayFrom(Hit hit, vec3 direction) { return enter(hit.position + LIFT * hit.normal, direction, 0.0); }

// isShaded reports whether a surface faces away from a direction, or has cells in the way. share is as for trace.
bool isShaded(Hit hit, vec3 direction, float share) {
    bool facesAway = dot(hit.normal, direction) <= 0.0;
    Ray ray = rayFrom(hit, direction);
    if (facesAway) ray.cell = NOWHERE;
    return trace(ray, 0.0, share, hit) || facesAway;
}
