#version 330 core

uniform sampler2D drawing;

in vec2 place;
out vec4 color;

void main() {
    color = texture(drawing, place);
}
