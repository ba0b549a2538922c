#version 330 core
// Three studio lights that travel with the camera. This goes in front of each shader that lights a surface.

const vec3 key_direction = vec3(-0.55, 0.62, 0.56);
const vec3 key_halfway = vec3(-0.311, 0.351, 0.883);
const vec3 fill_direction = vec3(0.80, -0.28, 0.53);
const vec3 rim_direction = vec3(0.80, 0.42, -0.43);

// In linear light. `hollow` is above 0 in a fold and below 0 on a ridge. `flatness` is 1 where colours carry
// data, and must stay readable in shadow. `gloss` scales the highlight and the rim.
vec3 studio_light(vec3 albedo, vec3 view_normal, float hollow, float flatness, vec3 gloss) {
    vec3 n = normalize(gl_FrontFacing ? view_normal : -view_normal);
    float key = max(0.0, dot(n, key_direction) * 0.88 + 0.12);
    float fill = max(0.0, dot(n, fill_direction));
    float edge = 1.0 - abs(n.z);
    float rim = max(0.0, dot(n, rim_direction)) * edge * edge;
    float fold = clamp(hollow, 0.0, 1.0);

    vec3 light = vec3(1.00, 0.96, 0.90) * (key * (0.45 + 0.55 * key) * 0.98) +
                 vec3(0.62, 0.70, 0.86) * (fill * fill * 0.26) +
                 mix(vec3(0.115, 0.085, 0.080), vec3(0.130, 0.140, 0.165), n.y * 0.5 + 0.5);
    light *= mix(vec3(1.0), vec3(0.30, 0.20, 0.18), fold) * (1.0 + 0.14 * clamp(-hollow, 0.0, 1.0));
    light = mix(light, vec3(0.20 + 0.70 * light.g), flatness);

    float sheen = max(0.0, dot(n, key_halfway));
    sheen *= sheen;
    sheen *= sheen;
    sheen *= sheen;
    sheen *= sheen;
    vec3 shine = vec3(0.035 * sheen + 0.075 * sheen * sheen * sheen) + vec3(0.42, 0.52, 0.66) * rim * 0.7;
    return albedo * light + gloss * shine * (1.0 - fold) * (1.0 - 0.6 * flatness);
}
