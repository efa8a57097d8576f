#version 450
// One triangle over the whole target, as a curved surface seen from above.
layout(location = 0) out vec3 world;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 tangent;
layout(location = 3) out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0);
    world = vec3(corner.x * 2.0, 0.0, corner.y * 2.0);
    normal = vec3(corner.x * 0.5, 1.0, corner.y * 0.5);
    tangent = vec4(1.0, 0.0, 0.0, 1.0);
    uv = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
