#version 330 core

// Covers part of the target with a strip, and gives each fragment its pixel in the whole picture.
uniform vec4 region; // left, top, right, bottom
uniform vec4 tile;   // the part of the picture that the target holds

out vec2 pixel;

void main() {
    pixel = mix(region.xy, region.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(((pixel - tile.xy) / (tile.zw - tile.xy) * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
