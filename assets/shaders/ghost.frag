#version 330 core
// Glass in the shape of the rest pose, brighter toward its outline.

in vec3 view_normal;
in float view_hollow; // Here: from 0 where the skin has not moved, to 1 where it plainly has.

out vec4 colour;

void main() {
    float edge = 1.0 - abs(normalize(view_normal).z);
    colour = vec4(0.70, 0.86, 1.0, (0.13 + 0.55 * edge * edge) * view_hollow);
}
