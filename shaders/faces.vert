#version 330 core
#include "quad.glsl"
#include "surface.glsl"

uniform mat4 matrix, shadowMatrix;
uniform float shadowOffset;

flat out vec3 ambient, direct;
flat out vec4 corners;
out vec2 uv;
out vec3 shadowPosition;

void main() {
    Surface s = surface(float(face >> 16 & 255u), cellCenter(), normal, face >> 24);
    ambient = s.ambient;
    direct = s.direct;
    corners = s.corners;
    uv = cornerUV();
    vec3 position = cornerPosition();
    shadowPosition = (shadowMatrix * vec4(position + shadowOffset * normal, 1)).xyz * 0.5 + 0.5;
    gl_Position = matrix * vec4(position, 1);
}
