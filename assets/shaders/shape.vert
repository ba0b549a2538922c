#version 330 core
// Each instance is a flat shape between two circles, in pixels: a bone, a handle or a dot.

layout(location = 0) in vec3 from; // Centre and radius.
layout(location = 1) in vec3 to;
layout(location = 2) in float depth;
layout(location = 3) in vec4 fill;
layout(location = 4) in vec4 outline;

uniform vec2 picture_pixels;

out vec2 local; // Along the shape from its first centre, and across it.
flat out vec3 measures; // Its length and its two radii.
flat out vec4 shape_fill;
flat out vec4 shape_outline;

void main() {
    float span = distance(from.xy, to.xy);
    vec2 along = span > 0.01 ? (to.xy - from.xy) / span : vec2(1.0, 0.0);
    float margin = max(from.z, to.z) + 1.0;
    local = vec2((gl_VertexID & 1) == 0 ? -margin : span + margin, (gl_VertexID & 2) == 0 ? -margin : margin);
    vec2 pixel = from.xy + along * local.x + vec2(-along.y, along.x) * local.y;
    gl_Position = vec4(pixel / picture_pixels * 2.0 - 1.0, depth, 1.0);
    measures = vec3(span, from.z, to.z);
    shape_fill = fill;
    shape_outline = outline;
}
