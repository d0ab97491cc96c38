#version 330 core

// Covers the viewport with a strip, and gives each fragment its place in a texture.
uniform bool flipped; // puts the texture's top row at the bottom, where reading pixels back starts

out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    place = vec2(corner.x, flipped ? 1.0 - corner.y : corner.y);
    gl_Position = vec4(corner * 2.0 - 1.0, 0, 1);
}
