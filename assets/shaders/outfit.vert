#version 330 core
// A posed skin or a prop, with its own colours. Nothing is skinned here.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float hollow;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec4 vertex_colour;

uniform vec3 eye;
uniform mat3 camera_axes;
uniform vec4 lens; // As in skin.vert.
uniform mat3 mesh_axes;
uniform vec3 mesh_origin;
uniform mat3 normal_axes;
uniform vec4 base_colour;
uniform float vertex_colour_share;
uniform float fold_depth;

out vec3 view_normal;
out float view_hollow;
out vec2 view_uv;
out vec4 view_colour;

void main() {
    vec3 place = (mesh_axes * position + (mesh_origin - eye)) * camera_axes;
    gl_Position = vec4(place.xy * lens.xy, place.z * lens.z + lens.w, -place.z);
    view_normal = normal_axes * normal * camera_axes;
    view_hollow = clamp(hollow, -1.0, 1.0) * fold_depth;
    view_uv = uv;
    view_colour = base_colour * mix(vec4(1.0), vertex_colour, vertex_colour_share);
}
