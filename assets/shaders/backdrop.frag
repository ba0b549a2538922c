#version 330 core
// A studio wall, and a floor whose grid fades with distance from the character.

in vec2 place;
in vec3 ray;

uniform vec3 eye_over_floor; // From the middle of the floor, in grid squares.
uniform vec3 floor_slide;    // How far the grid has slid back, likewise.
uniform float floor_squares; // The grid's radius.
uniform float line_pixels;

out vec4 colour;

void main() {
    vec2 from_glow = (place - vec2(0.0, 0.25)) * vec2(0.62, 0.58);
    vec3 wall = mix(vec3(0.215, 0.238, 0.282), vec3(0.098, 0.110, 0.137),
                    smoothstep(0.0, 1.0, length(from_glow)));

    vec2 at = eye_over_floor.xz + ray.xz * (eye_over_floor.y / max(-ray.y, 1e-4));
    float reach = length(at) / floor_squares;
    float seen = step(0.0, eye_over_floor.y) * step(ray.y, 0.0) * (1.0 - smoothstep(0.25, 1.0, reach));
    vec2 pixel = fwidth(at) * line_pixels;
    vec2 lines = max(vec2(0.0), 1.0 - abs(fract(at + floor_slide.xz + 0.5) - 0.5) / max(pixel, 1e-6));
    float grid = max(lines.x, lines.y) * (1.0 - smoothstep(0.1, 0.5, max(pixel.x, pixel.y)));
    float shadow = 1.0 - smoothstep(0.02, 0.32, reach);

    colour = vec4((wall + seen * (0.022 + 0.085 * grid)) * (1.0 - 0.42 * shadow * seen), 1.0);
}
