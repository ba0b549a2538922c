// A model's own colours. It follows studio.glsl, and TEXTURED or SEE_THROUGH where they are defined.

in vec3 view_normal;
in float view_hollow;
in vec2 view_uv;
in vec4 view_colour; // Linear.

uniform sampler2D image; // Its light is multiplied by its alpha if SEE_THROUGH.
uniform float flatness;
uniform float back_light;
uniform vec2 alpha_range; // What is drawn in this pass: from the first, and up to the second.
uniform float thickening; // 1 for a cut-out.

out vec4 colour;

vec3 srgb_of(vec3 light) {
    return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// Mipmaps average a lash with the clear pixels around it, until it falls under the cutoff and vanishes.
float coverage_gain() {
    vec2 texels = view_uv * vec2(textureSize(image, 0));
    float level = log2(max(1.0, max(length(dFdx(texels)), length(dFdy(texels)))));
    return 1.0 + 0.2 * min(level, 4.0) * thickening;
}

void main() {
    vec4 paint = view_colour;
#ifdef TEXTURED
    vec4 texel = texture(image, view_uv);
#ifdef SEE_THROUGH
    paint *= vec4(texel.rgb / max(texel.a, 0.001), min(1.0, texel.a * coverage_gain()));
#else
    paint.rgb *= texel.rgb;
#endif
#endif
#ifdef SEE_THROUGH
    if (paint.a < alpha_range.x || paint.a >= alpha_range.y) {
        discard;
    }
#endif
    // A white rim would turn dark hair grey, and a whole flat side of a low-polygon model pale.
    vec3 gloss = min(vec3(1.0), 0.15 + 1.5 * paint.rgb);
    vec3 lit = studio_light(paint.rgb, view_normal, view_hollow, flatness, gloss);
    colour = vec4(srgb_of(gl_FrontFacing ? lit : lit * back_light), paint.a);
}
