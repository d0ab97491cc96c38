// What the styles with curved surfaces share.
const float LIFT = 0.02;

vec3 shadingNormal(Hit hit) { return hit.normal; }

vec3 shadeQuickly(Hit hit, vec3 ambient, vec3 direct, vec3 toEye, float sunlit) {
    float crowding = amountAt(hit.position + 0.9 * hit.normal) + amountAt(hit.position + 2.2 * hit.normal);
    float open = 1.0 - 1.6 * occlusion * min(crowding, 2.0);
    vec3 highlight = 0.3 * sunlight * pow(max(dot(hit.normal, normalize(sun + toEye)), 0.0), 48.0);
    return ambient * open + (direct * (0.5 + 0.5 * open) + highlight) * sunlit;
}
