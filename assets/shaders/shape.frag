#version 330 core

in vec2 local;
flat in vec3 measures;
flat in vec4 shape_fill;
flat in vec4 shape_outline;

uniform float line_pixels;
uniform float opacity;

out vec4 colour;

void main() {
    float along = clamp(local.x, 0.0, measures.x);
    float radius = mix(measures.y, measures.z, along / max(measures.x, 0.01));
    float inside = radius - length(local - vec2(along, 0.0));
    colour = mix(shape_outline, shape_fill, clamp(inside - line_pixels + 0.5, 0.0, 1.0));
    colour.a *= clamp(inside + 0.5, 0.0, 1.0) * opacity;
}
