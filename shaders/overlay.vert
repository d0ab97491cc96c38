#version 330 core

// Lines, marks and text arrive as triangles in clip space.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 glyphIn;
layout(location = 2) in vec4 inkIn;

out vec2 glyph;
out vec4 ink;

void main() {
    glyph = glyphIn;
    ink = inkIn;
    gl_Position = vec4(position, 1);
}
