#version 330 core

uniform sampler2D atlas;

in vec2 glyph;
in vec4 ink;
out vec4 color;

void main() { color = ink * texelFetch(atlas, ivec2(glyph), 0).r; }
