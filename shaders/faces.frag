#version 330 core
#include "shade.glsl"

uniform sampler2DShadow shadowMap;
uniform bool shadows;

flat in vec3 ambient, direct;
flat in vec4 corners;
in vec2 uv;
in vec3 shadowPosition;
out vec4 light;

void main() {
    light = shade(ambient, direct, corners, uv, shadows ? textureLod(shadowMap, shadowPosition, 0.0) : 1.0);
}
