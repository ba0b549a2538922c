#version 330 core
// The skin arrives posed: nothing is skinned here.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float hollow;
layout(location = 3) in vec4 tint;

uniform vec3 eye;
uniform mat3 camera_axes;
uniform vec4 lens; // Scales for x and y, then the scale and offset for depth.
uniform float lift; // Draws this share of the distance nearer, so that lines sit on top of their surface.

out vec3 view_normal;
out float view_hollow;
out vec3 view_tint;
#ifdef REGIONS
// This vertex's vote for one of the seven colours of the ramp, or last for the plain one.
out vec4 first_votes;
out vec4 last_votes;
#endif

void main() {
    vec3 place = (position - eye) * camera_axes * (1.0 - lift);
    gl_Position = vec4(place.xy * lens.xy, place.z * lens.z + lens.w, -place.z);
    view_normal = normal * camera_axes;
    view_hollow = hollow;
    view_tint = tint.xyz;
#ifdef REGIONS
    vec4 region = vec4(tint.y > 0.5 ? floor(tint.x * 7.0) : 7.0);
    float vote = (tint.w + 0.001) * (1.0 - tint.z);
    first_votes = vote * vec4(equal(region, vec4(0.0, 1.0, 2.0, 3.0)));
    last_votes = vote * vec4(equal(region, vec4(4.0, 5.0, 6.0, 7.0)));
#endif
}
