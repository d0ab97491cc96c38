// The linear light from one point of a face, at uv from 0 to 1 across it.
uniform float seam; // how dark the line between cells is

vec4 shade(vec3 ambient, vec3 direct, vec4 corners, vec2 uv, float sunlit) {
    vec2 sides = mix(corners.xy, corners.zw, uv.y);
    float open = mix(sides.x, sides.y, uv.x);
    vec2 fromMiddle = abs(uv - 0.5);
    float edge = 1.0 - seam * smoothstep(0.42, 0.5, max(fromMiddle.x, fromMiddle.y));
    return vec4((ambient * open + direct * sunlit * (0.5 + 0.5 * open)) * edge, 1);
}
