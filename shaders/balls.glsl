// The style of balls.

bool meet(Ray ray, inout float medium, inout Hit hit) {
    float ballRadius = 0.5 * widthOf(ray.cell);
    vec3 from = positionOf(ray) - centerOf(ray.cell);
    float toClosest = -dot(from, ray.direction);
    vec3 closest = from + toClosest * ray.direction;
    float halfChordSquared = ballRadius * ballRadius - dot(closest, closest);
    vec3 entry = closest - sqrt(max(halfChordSquared, 0.0)) * ray.direction;
    hit = Hit(centerOf(ray.cell) + entry, entry / max(ballRadius, 1e-6), ray.cell);
    return halfChordSquared > 0.0 && toClosest > 0.0;
}

Material materialOn(Hit hit) { return materialAt(hit.cell, centerOf(hit.cell)); }
