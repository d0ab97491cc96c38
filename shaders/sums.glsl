// What a photo's paths add up to in each pixel. Each path's part is multiplied by its coverage.
//
//	light      rgb: the light        a: the square of the brightness of the illumination
//	albedo     rgb: the albedo       a: the coverage
//	geometry   rgb: the normal       a: the depth along the line of sight
//
// The illumination is the light with the albedo divided out. It can be blurred, and the cells' colors stay sharp.

// SHEEN is added to an albedo that is divided by, since even a black surface reflects a little.
const float SHEEN = 0.03;

float brightnessOf(vec3 light) { return dot(light, vec3(0.3, 0.5, 0.2)); }
