// What the styles with curved surfaces share.
const float LIFT = 0.02; // more than a cube's, since the smooth surface is found only roughly

// Crowding is looked for so many cells out from a surface, and each full cell there darkens it by so much occlusion.
const float NEAR_PROBE = 0.9, FAR_PROBE = 2.2, PROBE_WEIGHT = 1.6;
const float HIGHLIGHT = 0.3, HIGHLIGHT_SHININESS = 48.0;

vec3 shadingNormal(Hit hit) { return hit.normal; }

vec3 shadeQuickly(Hit hit, vec3 ambient, vec3 direct, vec3 toEye, float sunlit) {
    float near = amountAt(hit.position + NEAR_PROBE * hit.normal);
    float far = amountAt(hit.position + FAR_PROBE * hit.normal);
    float open = 1.0 - PROBE_WEIGHT * occlusion * min(near + far, 2.0);
    float mirroring = max(dot(hit.normal, normalize(sun + toEye)), 0.0);
    vec3 highlight = HIGHLIGHT * sunlight * pow(mirroring, HIGHLIGHT_SHININESS);
    return ambient * open + (direct * (0.5 + 0.5 * open) + highlight) * sunlit;
}
