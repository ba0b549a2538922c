#version 330 core
// Clay under three studio lights that travel with the camera. Colours are squared on the way in and rooted on
// the way out, which is near enough to sRGB and far cheaper on a software renderer.

in vec3 view_normal;
in float view_hollow; // Above 0 in a fold, below 0 on a ridge.
in vec3 view_tint;    // The place on the ramp, whether the ramp applies, and whether the skin is unweighted.

uniform sampler2D ramp;
uniform vec3 plain_colour;
uniform vec3 unweighted_colour;
uniform float stripe_pixels;
uniform float flatness; // 1 where colours carry data, and must stay readable in shadow.

out vec4 colour;

const vec3 key_direction = vec3(-0.55, 0.62, 0.56);
const vec3 key_halfway = vec3(-0.311, 0.351, 0.883);
const vec3 fill_direction = vec3(0.80, -0.28, 0.53);
const vec3 rim_direction = vec3(0.80, 0.42, -0.43);

vec3 albedo() {
    vec3 paint = textureLod(ramp, vec2(view_tint.x, 0.5), 0.0).rgb;
    paint = mix(plain_colour, paint, smoothstep(0.25, 0.75, view_tint.y));
    float stripe = step(0.6, fract((gl_FragCoord.x + gl_FragCoord.y) / stripe_pixels));
    paint = mix(paint, unweighted_colour * (1.0 - 0.55 * stripe), smoothstep(0.4, 0.6, view_tint.z));
    return paint * paint;
}

void main() {
    vec3 n = normalize(gl_FrontFacing ? view_normal : -view_normal);
    float key = max(0.0, dot(n, key_direction) * 0.88 + 0.12);
    float fill = max(0.0, dot(n, fill_direction));
    float edge = 1.0 - abs(n.z);
    float rim = max(0.0, dot(n, rim_direction)) * edge * edge;
    float fold = clamp(view_hollow, 0.0, 1.0);

    vec3 light = vec3(1.00, 0.96, 0.90) * (key * (0.45 + 0.55 * key) * 0.98) +
                 vec3(0.62, 0.70, 0.86) * (fill * fill * 0.26) +
                 mix(vec3(0.115, 0.085, 0.080), vec3(0.130, 0.140, 0.165), n.y * 0.5 + 0.5);
    light *= mix(vec3(1.0), vec3(0.30, 0.20, 0.18), fold) * (1.0 + 0.14 * clamp(-view_hollow, 0.0, 1.0));
    light = mix(light, vec3(0.20 + 0.70 * light.g), flatness);

    float sheen = max(0.0, dot(n, key_halfway));
    sheen *= sheen;
    sheen *= sheen;
    sheen *= sheen;
    sheen *= sheen;
    vec3 shine = vec3(0.035 * sheen + 0.075 * sheen * sheen * sheen) + vec3(0.42, 0.52, 0.66) * rim * 0.7;
    vec3 lit = albedo() * light + shine * (1.0 - fold) * (1.0 - 0.6 * flatness);
    colour = vec4(sqrt(gl_FrontFacing ? lit : lit * 0.45), 1.0);
}
