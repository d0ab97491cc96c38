// Between linear light and sRGB. The curve is within a level or two of
// the standard's, and much cheaper than pow on a software renderer.
const float BEND = 0.138;

// toScreen takes light from 0 to 1.
vec3 toScreen(vec3 light) {
    vec3 root = sqrt(light);
    return root * (1.0 + BEND - BEND * root);
}

// toLight is its inverse: the light that shows as exactly this color.
vec3 toLight(vec3 color) {
    vec3 root = (1.0 + BEND - sqrt((1.0 + BEND) * (1.0 + BEND) - 4.0 * BEND * color)) / (2.0 * BEND);
    return root * root;
}
