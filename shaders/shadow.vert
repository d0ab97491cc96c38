#version 330 core
#include "quad.glsl"

uniform mat4 matrix;

void main() { gl_Position = matrix * vec4(cornerPosition(), 1); }
