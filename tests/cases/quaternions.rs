//! `Quat` in operators, fields, constants, arrays and structs.

const TURNS: [Quat; 2] = [Quat::IDENTITY, Quat::from_xyzw(0.0, 0.6, 0.0, 0.8)];

#[derive(Clone, Copy, PartialEq)]
struct Pose {
    rotation: Quat,
    position: Vec3,
}

pub fn run(x: In) -> Out {
    let spin = Quat::from_axis_angle((x.a.xyz() + 0.3).normalize(), x.a.w);
    let mut pose = Pose { rotation: spin * TURNS[(x.u.x % 2) as usize], position: x.b.xyz() };
    let before = pose;
    pose.rotation *= Quat::from_rotation_z(x.b.w);
    pose.rotation.w = -pose.rotation.w;
    pose.position = pose.rotation * pose.position + Mat3::from_quat(spin.inverse()) * Vec3::X;
    let blend = (-pose.rotation * 0.5 + spin / 2.0 - Quat::IDENTITY).dot(spin);
    Out { f: pose.position.extend(blend), u: uvec4((before == before) as u32, (spin * 2.0 != spin) as u32, 0, 0) }
}
