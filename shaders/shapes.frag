#version 330 core
#include "camera.glsl"
#include "shapes.glsl"
#include "floor.glsl"

// Draws a field's surfaces from the front to the back, which puts translucent ones in order from any side.
uniform bool shadows;

in vec2 pixel;
out vec4 light;

// What lies behind this much opacity cannot be seen.
const float HIDDEN = 0.995;
// A surface is in shadow if no more than this share of the sun's light gets to it.
const float SHADOWED = 0.3;

vec3 lightFrom(Hit hit, Material material, vec3 toEye, float sunlit) {
    vec3 ambient = material.albedo * skylightOn(hit.normal);
    vec3 direct = material.albedo * sunlightOn(hit.normal);
    vec3 unshaded = material.albedo * lamplightOn(hit) + glowTowards(toEye, hit.normal, material);
    return shadeQuickly(hit, ambient, direct, toEye, sunlit) + unshaded;
}

void putBehind(vec3 color, float opacity) { light += (1.0 - light.a) * opacity * vec4(color, 1); }

// findOpaque adds the translucent surfaces along a ray to the light, and reports whether an opaque one ends them.
// Only that one is worth a ray to the sun.
bool findOpaque(Ray ray, inout Hit hit) {
    float medium = UNKNOWN;
#ifdef TRANSLUCENT
    while (light.a < HIDDEN && nextHit(ray, medium, hit)) {
        Material material = materialOn(hit);
        if (material.opacity > HIDDEN) return true;
        putBehind(lightFrom(hit, material, -ray.direction, 1.0), material.opacity);
    }
    return false;
#else
    return nextHit(ray, medium, hit);
#endif
}

void main() {
    light = vec4(0);
    Ray ray = enter(originAt(pixel) - corner, directionAt(pixel), nearest);
    Hit hit = NO_HIT;
    bool onCells = findOpaque(ray, hit);
    bool onFloor = false;
    if (!onCells) onFloor = meetFloor(ray, nearest, hit);

    float sunlit = 1.0;
    if (shadows && (onCells || onFloor)) sunlit = isShaded(hit, sun, SHADOWED) ? 0.0 : 1.0;
    if (onCells) putBehind(lightFrom(hit, materialOn(hit), -ray.direction, sunlit), 1.0);
    if (onFloor) putBehind(floorAlbedo * (skyAbove + sunlit * sunlightOn(hit.normal)), floorMaterial(hit).opacity);
    if (light.a == 0.0) discard;
    gl_FragDepth = onCells ? depthOf(hit.position + corner) : FARTHEST;
}
