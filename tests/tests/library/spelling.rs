//! Everyday methods come out as a person would write them.

use shades_core::prelude::*;

#[shader(fragment)]
fn everyday(#[builtin(position)] p: Vec4, #[uniform] m: &Mat4) -> Vec4 {
    let n = p.xyz().normalize();
    let lit = n.dot(p.wzy()).max(0.0);
    let squared = lit.powi(2);
    let gamma = (n * squared).powf(2.2);
    let rooted = gamma.powf(0.45);
    let eased = (rooted + 1.0).smoothstep(Vec3::ZERO, Vec3::ONE);
    let moved = m.transform_point3(eased * 2.0);
    Vec3::select(n.cmplt(moved), n * 2.0, moved).lerp(n, lit).extend(1.0)
}

#[test]
fn everyday_methods_need_no_temporaries() {
    assert!(everyday(Vec4::ONE, &Mat4::IDENTITY).is_finite());
    let code = everyday::stage().glsl(Glsl::Core450).unwrap().code;
    for line in [
        "vec3 n = normalize(gl_FragCoord.xyz);",
        "float lit = max_number(dot(n, gl_FragCoord.wzy), 0.0);",
        "float squared = lit * lit;",
        "vec3 gamma = pow(n * squared, vec3(2.2));",
        "vec3 rooted = mix(gamma, pow(gamma, vec3(0.45)), greaterThan(gamma, vec3(0.0)));",
        "vec3 eased = smoothstep(vec3(0.0), vec3(1.0), rooted + 1.0);",
        "vec3 moved = (m * vec4(eased * 2.0, 1.0)).xyz;",
        "vec4(mix(mix(moved, n * 2.0, lessThan(n, moved)), n, lit), 1.0);",
    ] {
        assert!(code.contains(line), "no `{line}` in\n{code}");
    }
}
