// A photo's floor. It lies under all the cells, so only a ray that has missed them can meet it.
uniform bool hasFloor;
uniform bool showsFloor; // to the eye, and not only to bounced light
uniform vec3 floorCenter, floorAlbedo;
uniform vec2 floorFade;  // the distances from the center between which it fades into the backdrop

// meetFloor reports whether a ray that began at start comes down on the floor.
bool meetFloor(Ray ray, float start, inout Hit hit) {
    float t = (floorCenter.y - ray.origin.y) * ray.inverse.y;
    vec3 position = ray.origin + t * ray.direction;
    hit = Hit(vec3(position.x, floorCenter.y, position.z), vec3(0, up, 0), ivec3(0));
    return hasFloor && up * ray.direction.y < 0.0 && t > start;
}

Material floorMaterial(Hit hit) {
    float left = 1.0 - smoothstep(floorFade.x, floorFade.y, distance(hit.position, floorCenter));
    return Material(floorAlbedo, showsFloor ? left * left : 0.0, 0.0);
}
