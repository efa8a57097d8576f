struct View { eye: vec4f, sun: vec4f, balls: array<vec4f, 4>, size: vec2f }
@group(0) @binding(0) var<uniform> view: View;

fn rounded_box(p: vec3f, half_size: vec3f, radius: f32) -> f32 {
    let q = abs(p) - half_size;
    return length(max(q, vec3f(0.0))) + min(max(max(q.x, q.y), q.z), 0.0) - radius;
}

fn torus(p: vec3f, major: f32, minor: f32) -> f32 {
    return length(vec2f(length(p.xz) - major, p.y)) - minor;
}

fn smooth_union(a: f32, b: f32, k: f32) -> f32 {
    let h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
    return mix(b, a, h) - k * h * (1.0 - h);
}

fn scene(p: vec3f) -> f32 {
    var d = min(rounded_box(p, vec3f(0.8, 0.3, 0.8), 0.1), torus(p - vec3f(0.0, 0.2, 0.0), 1.8, 0.2));
    for (var i = 0; i < 4; i++) {
        d = smooth_union(d, distance(p, view.balls[i].xyz) - view.balls[i].w, 0.4);
    }
    return min(d, p.y);
}

fn normal_at(p: vec3f) -> vec3f {
    let e = vec2f(0.01, -0.01);
    return normalize(e.xyy * scene(p + e.xyy) + e.yyx * scene(p + e.yyx) + e.yxy * scene(p + e.yxy) + e.xxx * scene(p + e.xxx));
}

fn soft_shadow(origin: vec3f, direction: vec3f) -> f32 {
    var light = 1.0;
    var t = 0.05;
    for (var i = 0; i < 24; i++) {
        let d = scene(origin + direction * t);
        light = min(light, 8.0 * d / t);
        t += clamp(d, 0.02, 0.3);
        if light < 0.0 || t > 4.0 {
            break;
        }
    }
    return clamp(light, 0.0, 1.0);
}

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let screen = pixel.xy / view.size * 2.0 - 1.0;
    let forward = normalize(-view.eye.xyz);
    let right = normalize(cross(forward, vec3f(0.0, 1.0, 0.0)));
    let ray = normalize(right * screen.x + cross(forward, right) * screen.y + forward * 2.0);
    var t = 0.0;
    for (var i = 0; i < 96; i++) {
        let d = scene(view.eye.xyz + ray * t);
        if d < 0.0001 || t > 20.0 {
            break;
        }
        t += d;
    }
    let p = view.eye.xyz + ray * t;
    let n = normal_at(p);
    let checker = abs((floor(p.x) + floor(p.z)) % 2.0);
    let albedo = select(vec3f(0.8, 0.4, 0.2), vec3f(0.3 + 0.4 * checker), p.y < 0.01);
    let diffuse = max(dot(n, view.sun.xyz), 0.0) * soft_shadow(p, view.sun.xyz);
    let specular = pow(max(dot(n, normalize(view.sun.xyz - ray)), 0.0), 32.0);
    let lit = albedo * (0.15 + diffuse) + specular * diffuse;
    let color = mix(lit, vec3f(0.6, 0.7, 0.9), 1.0 - exp(-0.003 * t * t));
    return vec4f(pow(color, vec3f(1.0 / 2.2)), 1.0);
}
