#version 330 core
// Halves a picture. Each pixel takes a little from its neighbours' samples too, which smooths edges better
// than the plain mean of four.

uniform sampler2D doubled;

out vec4 colour;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(doubled, 0));
    vec2 centre = 2.0 * gl_FragCoord.xy * texel;
    vec3 sum = textureLod(doubled, centre + texel * vec2(0.66, 0.66), 0.0).rgb +
               textureLod(doubled, centre + texel * vec2(-0.66, 0.66), 0.0).rgb +
               textureLod(doubled, centre + texel * vec2(0.66, -0.66), 0.0).rgb +
               textureLod(doubled, centre + texel * vec2(-0.66, -0.66), 0.0).rgb;
    colour = vec4(sum * 0.25, 1.0);
}
