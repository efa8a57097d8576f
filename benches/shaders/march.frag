#version 450
layout(set = 0, binding = 0) uniform View { vec4 eye; vec4 sun; vec4 balls[4]; vec2 size; } view;
layout(location = 0) out vec4 out_color;

float rounded_box(vec3 p, vec3 half_size, float radius) {
    vec3 q = abs(p) - half_size;
    return length(max(q, 0.0)) + min(max(max(q.x, q.y), q.z), 0.0) - radius;
}

float torus(vec3 p, float major, float minor) {
    return length(vec2(length(p.xz) - major, p.y)) - minor;
}

float smooth_union(float a, float b, float k) {
    float h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
    return mix(b, a, h) - k * h * (1.0 - h);
}

float scene(vec3 p) {
    float d = min(rounded_box(p, vec3(0.8, 0.3, 0.8), 0.1), torus(p - vec3(0.0, 0.2, 0.0), 1.8, 0.2));
    for (int i = 0; i < 4; i++) {
        d = smooth_union(d, distance(p, view.balls[i].xyz) - view.balls[i].w, 0.4);
    }
    return min(d, p.y);
}

vec3 normal_at(vec3 p) {
    vec2 e = vec2(0.01, -0.01);
    return normalize(e.xyy * scene(p + e.xyy) + e.yyx * scene(p + e.yyx) + e.yxy * scene(p + e.yxy) + e.xxx * scene(p + e.xxx));
}

float soft_shadow(vec3 origin, vec3 direction) {
    float light = 1.0;
    float t = 0.05;
    for (int i = 0; i < 24; i++) {
        float d = scene(origin + direction * t);
        light = min(light, 8.0 * d / t);
        t += clamp(d, 0.02, 0.3);
        if (light < 0.0 || t > 4.0) {
            break;
        }
    }
    return clamp(light, 0.0, 1.0);
}

void main() {
    vec2 screen = gl_FragCoord.xy / view.size * 2.0 - 1.0;
    vec3 forward = normalize(-view.eye.xyz);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 ray = normalize(right * screen.x + cross(forward, right) * screen.y + forward * 2.0);
    float t = 0.0;
    for (int i = 0; i < 96; i++) {
        float d = scene(view.eye.xyz + ray * t);
        if (d < 0.0001 || t > 20.0) {
            break;
        }
        t += d;
    }
    vec3 p = view.eye.xyz + ray * t;
    vec3 n = normal_at(p);
    float checker = mod(floor(p.x) + floor(p.z), 2.0);
    vec3 albedo = p.y < 0.01 ? vec3(0.3 + 0.4 * checker) : vec3(0.8, 0.4, 0.2);
    float diffuse = max(dot(n, view.sun.xyz), 0.0) * soft_shadow(p, view.sun.xyz);
    float specular = pow(max(dot(n, normalize(view.sun.xyz - ray)), 0.0), 32.0);
    vec3 lit = albedo * (0.15 + diffuse) + specular * diffuse;
    vec3 color = mix(lit, vec3(0.6, 0.7, 0.9), 1.0 - exp(-0.003 * t * t));
    out_color = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
