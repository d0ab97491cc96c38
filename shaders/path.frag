#version 330 core
#include "camera.glsl"
#include "shapes.glsl"
#include "floor.glsl"
#include "random.glsl"
#include "sums.glsl"

// Traces one path for each pixel, from the eye back to the lights. Blending adds it to the sums.
uniform int bounces;
uniform float quality;
uniform float sunSize; // the tangent of the angle from its center to its rim
uniform float gloss;
uniform mat3 lens;     // turns a point on the unit disc into a change of direction
uniform float focus;   // the depth at which the picture is sharp

in vec2 pixel;
layout(location = 0) out vec4 lightSum;
layout(location = 1) out vec4 albedoSum;
layout(location = 2) out vec4 geometrySum;

// The glossy coat blurs what it reflects by ROUGHNESS, and the sun as a Phong lobe of about that width.
const float ROUGHNESS = 0.2, SHININESS = 60.0;
const float FLOOR_GLOSS = 0.25; // as a share of the cells'
// A path ends once no more than this share of any light would get back along it.
const float SPENT = 0.01;

// The first surface of a path, which guides the denoiser.
struct Sighting {
    vec3 albedo, normal;
    float depth, coverage;
};

// sightLine returns the ray from a point of the lens through what is in focus at a pixel.
Ray sightLine() {
    vec2 place = pixel + (random2() - 0.5) / quality;
    vec3 sight = rayDirection * vec3(place, 1);
    vec3 tilt = lens * vec3(onDisc(random2()), 0);
    return enter(originAt(place) - corner - focus * tilt, normalize(sight + tilt), nearest);
}

vec3 skyIn(vec3 direction) { return mix(skyBelow, skyAbove, sqrt(max(up * direction.y, 0.0))); }

// coatShare returns how much of the light a glossy coat reflects. It is most at a glancing angle.
float coatShare(float coat, float cosine) { return coat * mix(0.12, 1.0, pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0)); }

// sunlightFrom returns what a surface sends back of the light of one point of the sun.
vec3 sunlightFrom(Hit hit, vec3 normal, vec3 mirrored, vec3 matte, float coat, float share) {
    vec3 toSun = around(sun, vec3(sunSize * onDisc(random2()), 1));
    float highlight = 0.5 * (SHININESS + 2.0) * pow(max(dot(mirrored, toSun), 1e-4), SHININESS);
    vec3 sent = sunlight * max(dot(normal, toSun), 0.0) * (matte + coat * highlight);
    return isShaded(hit, toSun, share) ? vec3(0) : sent;
}

// offSurface mirrors a direction that a rounded normal has sent into the true surface.
vec3 offSurface(vec3 direction, vec3 normal) { return direction - 2.0 * min(dot(direction, normal), 0.0) * normal; }

vec3 followPath(inout Sighting first) {
    Ray ray = sightLine();
    vec3 light = vec3(0);
    vec3 carried = vec3(1); // the share of the light at the ray's end that gets to the eye
    for (int bounce = 0; greatest(carried) > SPENT; bounce++) {
        bool fromEye = bounce == 0;
        vec2 chance = random2();
        Hit hit = NO_HIT;
        bool onCells = trace(ray, fromEye ? UNKNOWN : 0.0, chance.x, hit);
        Material material = materialOn(hit);
        vec3 normal = shadingNormal(hit);
        if (!onCells) {
            if (!meetFloor(ray, fromEye ? nearest : 0.0, hit)) return light + carried * skyIn(ray.direction);
            material = floorMaterial(hit);
            normal = hit.normal;
        }
        if (fromEye) {
            float depth = dot(hit.position - ray.origin, ray.direction) / length(rayDirection * vec3(pixel, 1));
            first = Sighting(material.albedo, normal, depth, onCells ? 1.0 : material.opacity);
            light += material.albedo * lamplightOn(hit) + glowTowards(-ray.direction, normal, material);
        } else {
            light += carried * material.albedo * material.glow;
        }
        if (bounce == bounces || first.coverage == 0.0) break;

        float coat = coatShare(onCells ? gloss : gloss * FLOOR_GLOSS, -dot(ray.direction, normal));
        vec3 mirrored = reflect(ray.direction, normal);
        light += carried * sunlightFrom(hit, normal, mirrored, material.albedo * (1.0 - coat), coat, random2().x);

        vec2 turn = random2();
        bool offCoat = chance.y < coat;
        vec3 onward = offCoat ? around(mirrored, vec3(ROUGHNESS * onDisc(turn), 1)) : scatter(normal, turn);
        carried *= offCoat ? vec3(1) : material.albedo;
        ray = rayFrom(hit, offSurface(onward, hit.normal));
    }
    return light;
}

void main() {
    seedRandom(uvec2(pixel * quality));
    Sighting first = Sighting(vec3(0), vec3(0), 0.0, 0.0);
    vec3 light = followPath(first);
    if (first.coverage == 0.0 || any(isnan(light))) discard;

    float brightness = brightnessOf(light / (first.albedo + SHEEN));
    lightSum = vec4(light, brightness * brightness) * first.coverage;
    albedoSum = vec4(first.albedo, 1) * first.coverage;
    geometrySum = vec4(first.normal, first.depth) * first.coverage;
}
