// Unpacks a mesh.Face. Each is drawn as an instance of a four-vertex strip.
layout(location = 0) in uint face;

uniform vec3 chunkCorner;
uniform vec3 normal, across, along; // the face's direction, and the two axes after it

vec3 cellCenter() { return chunkCorner + vec3(face & 63u, face >> 6 & 31u, face >> 11 & 31u) + 0.5; }

// Faces that look down an axis take their corners in the other order, so that all wind the same way.
vec2 cornerUV() {
    vec2 uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    return normal.x + normal.y + normal.z > 0.0 ? uv : uv.yx;
}

vec3 cornerPosition() {
    vec2 uv = cornerUV() - 0.5;
    return cellCenter() + 0.5 * normal + uv.x * across + uv.y * along;
}
