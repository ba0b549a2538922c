// Clay and the colours that carry data. It follows studio.glsl. Colours are squared on the way in and rooted on
// the way out, which is near enough to sRGB and far cheaper on a software renderer.

in vec3 view_normal;
in float view_hollow;
in vec3 view_tint; // The place on the ramp, whether the ramp applies, and whether the skin is unweighted.

uniform sampler2D ramp;
uniform vec3 plain_colour;
uniform vec3 unweighted_colour;
uniform float stripe_pixels;
uniform float flatness;

out vec4 colour;

#ifdef REGIONS
in vec4 first_votes;
in vec4 last_votes;

// The colour with most votes. So a border is sharp, and lies where two bones' weights cross.
vec3 data_colour() {
    vec4 votes = max(first_votes, last_votes);
    vec4 won = step(max(max(votes.x, votes.y), max(votes.z, votes.w)), votes) *
               (vec4(0.0, 1.0, 2.0, 3.0) + 4.0 * step(first_votes, last_votes));
    float region = max(max(won.x, won.y), max(won.z, won.w));
    return region > 6.5 ? plain_colour : textureLod(ramp, vec2((region + 0.5) / 7.0, 0.5), 0.0).rgb;
}
#else
vec3 data_colour() {
    vec3 paint = textureLod(ramp, vec2(view_tint.x, 0.5), 0.0).rgb;
    return mix(plain_colour, paint, smoothstep(0.25, 0.75, view_tint.y));
}
#endif

vec3 albedo() {
    vec3 paint = data_colour();
    float stripe = step(0.6, fract((gl_FragCoord.x + gl_FragCoord.y) / stripe_pixels));
    paint = mix(paint, unweighted_colour * (1.0 - 0.55 * stripe), smoothstep(0.4, 0.6, view_tint.z));
    return paint * paint;
}

void main() {
    vec3 lit = studio_light(albedo(), view_normal, view_hollow, flatness, vec3(1.0));
    colour = vec4(sqrt(gl_FrontFacing ? lit : lit * 0.45), 1.0);
}
