#version 330 core
#include "camera.glsl"
#include "field.glsl"

// Draws a field as a gas that gives off light of its cells' colors, and absorbs the light from behind it.
uniform float density; // the optical depth of one full cell
uniform float stride;  // between the places where a ray looks, in cells

in vec2 pixel;
out vec4 light;

// What lies behind this much opacity cannot be seen.
const float HIDDEN = 0.99;
const float BRIGHTNESS = 1.4;

// stagger differs between pixels that are close, so that the strides leave no rings.
float stagger() { return fract(dot(floor(2.0 * pixel), vec2(0.7548777, 0.5698403))); }

void main() {
    light = vec4(0);
    Ray ray = enter(originAt(pixel) - corner, directionAt(pixel), nearest);
    float t = ray.t + stride * stagger();
    float halfHidden = ray.t;
    float medium = 0.0;
    while (light.a < HIDDEN && seek(ray, medium)) {
        t += stride * max(ceil((ray.t - t) / stride), 0.0); // over what was skipped
        vec3 position = ray.origin + t * ray.direction;
        vec2 blend = blendAt(position);
        Texel texel = texelAt(ray.cell);
        if (exactColors == 0.0) texel.tint = blend.x;
        Material material = materialOf(texel, position);

        float absorbed = 1.0 - exp(-density * stride * blend.y);
        if (light.a < 0.5) halfHidden = t;
        light += (1.0 - light.a) * absorbed * vec4(material.albedo * (BRIGHTNESS + material.glow), 1);
        t += stride;
        ray.t = t;
        ray.cell = ivec3(floor(positionOf(ray)));
    }
    if (light.a == 0.0) discard;
    gl_FragDepth = light.a < 0.5 ? FARTHEST : depthOf(ray.origin + halfHidden * ray.direction + corner);
}
