// The lines of sight, for a shader that has screen.vert.
uniform mat3 rayOrigin, rayDirection; // each linear in (pixel, 1)
uniform float nearest;                // how far along them rays begin
uniform mat4 matrix;                  // from a position to clip space

// FARTHEST is a depth that hides no guide, and still passes the depth test.
const float FARTHEST = 0.999999;

vec3 originAt(vec2 pixel) { return rayOrigin * vec3(pixel, 1); }

vec3 directionAt(vec2 pixel) { return normalize(rayDirection * vec3(pixel, 1)); }

// depthOf returns what goes in gl_FragDepth, for guides to be hidden by.
float depthOf(vec3 position) {
    vec4 clip = matrix * vec4(position, 1);
    return clip.z / clip.w * 0.5 + 0.5;
}
