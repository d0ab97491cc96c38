// The style of cubes. With PACKED they all fill their cells, which saves looking for them there.
#include "shade.glsl"

const float LIFT = 2e-3;
// A ray that misses a cube by less than this meets it, so that none slips between two that touch.
const float GRAZE = 1e-4;
// The share of a face, from each edge, that is shaded as if it were rounded.
const float BEVEL = 0.07;

bool meet(Ray ray, inout float medium, inout Hit hit) {
    vec3 from = positionOf(ray) - centerOf(ray.cell);
    vec3 axis = ray.axis;
    float width = 1.0;
    bool meets = true;
#ifndef PACKED
    width = widthOf(ray.cell);
    vec3 toMiddle = -from * ray.inverse, across = 0.5 * width * abs(ray.inverse);
    float entry = greatest(toMiddle - across), exit = least(toMiddle + across);
    if (width < 1.0) {
        meets = width > 0.0 && entry < exit + GRAZE && exit > 0.0;
        axis = axisOf(toMiddle - across, entry);
        from += entry * ray.direction;
    }
#endif
#ifdef TRANSLUCENT
    float body = width < 1.0 ? 0.0 : texelAt(ray.cell).state; // cubes of one state that touch are one body
    meets = meets && (body == 0.0 || body != medium);
    medium = body;
#endif
    vec3 normal = -axis * sign(ray.direction);
    hit = Hit(centerOf(ray.cell) + mix(from, 0.5 * width * normal, axis), normal, ray.cell);
    return meets;
}

Material materialOn(Hit hit) { return materialAt(hit.cell, centerOf(hit.cell)); }

// onCube returns a hit's place from its cube's center, with the faces at -0.5 and 0.5.
vec3 onCube(Hit hit) {
    vec3 offset = hit.position - centerOf(hit.cell);
    return offset / max(2.0 * dot(offset, hit.normal), 1e-6);
}

vec3 shadingNormal(Hit hit) {
    vec3 place = onCube(hit);
    return normalize(sign(place) * clamp((abs(place) - 0.5 + BEVEL) / BEVEL, 0.0, 1.0) + 0.3 * hit.normal);
}

// shadeQuickly gives a cube that fills its cell the look that it has in rays.frag.
vec3 shadeQuickly(Hit hit, vec3 ambient, vec3 direct, vec3 toEye, float sunlit) {
    vec3 across = abs(hit.normal.zxy), along = abs(hit.normal.yzx);
    vec3 first = centerOf(hit.cell) + hit.normal - 0.5 * (across + along);
    vec4 amounts = vec4(
        amountAt(first), amountAt(first + across), amountAt(first + along), amountAt(first + across + along));
    // Each amount is a mean of the four cells at a corner, of which at most three can be in the way.
    vec4 corners = 1.0 - min(4.0 * occlusion * amounts, 3.0 * occlusion);
    vec2 uv = vec2(dot(onCube(hit), across), dot(onCube(hit), along)) + 0.5;
    return shade(ambient, direct, corners, uv, sunlit).rgb;
}
