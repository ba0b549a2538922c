#version 330 core
// One triangle that covers the picture, at the far plane.

uniform mat3 camera_axes;
uniform vec4 lens;

out vec2 place;
out vec3 ray;

void main() {
    place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = camera_axes * vec3(place / lens.xy, -1.0);
    gl_Position = vec4(place, 1.0, 1.0);
}
