@fragment
fn main(@location(0) world: vec3f, @location(1) normal: vec3f, @location(2) tangent: vec4f, @location(3) uv: vec2f) -> @location(0) vec4f {
    var base = material.base;
    if (has_albedo_map) { base *= textureSample(albedo_map, samp, uv); }
    var orm = vec3f(1.0);
    if (has_orm_map) { orm = textureSample(orm_map, samp, uv).rgb; }
    var total = vec3f(0.0);
    if (has_glow) { total = textureSample(emissive_map, samp, uv).rgb * material.emissive.rgb; }
    var s: Surface;
    s.albedo = base.rgb;
    if (has_normal_map) { s.n = perturb(normal, tangent, uv); } else { s.n = normalize(normal); }
    s.v = normalize(scene.eye.xyz - world);
    s.rough = clamp(orm.g * material.rough, 0.045, 1.0);
    s.metal = orm.b * material.metal;
    s.f0 = mix(vec3f(0.04), base.rgb, s.metal);
    if (has_cutoff && base.a < material.cutoff) {
        discard;
    }
    for (var i = 0; i < 8; i++) {
        let light = scene.lights[i];
        var l = -light.direction.xyz;
        var att = 1.0;
        if (has_local_lights && light.position.w > 0.5) {
            let d = light.position.xyz - world;
            let dist2 = dot(d, d);
            l = d * inverseSqrt(dist2);
            att = falloff(light, l, dist2);
        }
        if (has_shadows && i == 0) {
            att *= pcf(world, max(dot(s.n, l), 0.0));
        }
        total += brdf(s, l) * light.color.rgb * (light.color.a * att);
    }
    if (has_ambient) {
        let nv = max(dot(s.n, s.v), 0.0001);
        let ibl = s.albedo * (1.0 - s.metal) + env_brdf(s.f0, s.rough, nv);
        total += ibl * scene.ambient.rgb * orm.r;
    }
    if (has_fog) {
        let haze = 1.0 - exp(-scene.fog.a * distance(scene.eye.xyz, world));
        total = mix(total, scene.fog.rgb, haze);
    }
    if (has_tone_map) { total = pow(aces(total * scene.exposure), vec3f(1.0 / 2.2)); }
    return vec4f(total, base.a);
}
