//! The host's side of a buffer: values as bytes and back, beside what encase writes.

use shades_core::prelude::*;
use shades_core::{BytesError, Layout, Packing, from_bytes, to_bytes, vec_from_bytes};

#[shader]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Lamp {
    range: f32,
    direction: Vec3,
    id: u32,
}

#[shader]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Camera {
    near: f32,
    jitter: Vec2,
    normals: Mat3,
    eye: Vec3,
    frame: i32,
    corners: [Vec3; 2],
    lamps: [Lamp; 2],
    far: f32,
}

#[shader]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Tight {
    lead: f32,
    turn: Mat2,
    weights: [f32; 3],
    grid: [[Vec2; 3]; 2],
    camera: Camera,
}

#[shader]
struct Lamps<Items: ?Sized> {
    count: u32,
    items: Items,
}

/// The same types for encase, with vectors and matrices of its own.
mod peer {
    use encase::ShaderType;
    use shades_core::glam;

    macro_rules! wrap {
        ($($name:ident: $parts:ty),*) => {$(
            pub struct $name(pub $parts);

            impl AsRef<$parts> for $name {
                fn as_ref(&self) -> &$parts {
                    &self.0
                }
            }
        )*};
    }
    wrap!(Vec2: [f32; 2], Vec3: [f32; 3], Mat2: [[f32; 2]; 2], Mat3: [[f32; 3]; 3]);

    macro_rules! writable {
        ($($name:ident: $parts:ty),*) => {$(
            impl AsMut<$parts> for $name {
                fn as_mut(&mut self) -> &mut $parts {
                    &mut self.0
                }
            }

            impl From<$parts> for $name {
                fn from(parts: $parts) -> Self {
                    Self(parts)
                }
            }
        )*};
    }
    writable!(Vec2: [f32; 2], Vec3: [f32; 3], Mat2: [[f32; 2]; 2], Mat3: [[f32; 3]; 3]);
    encase::impl_vector!(2, Vec2, f32; using AsRef AsMut From);
    encase::impl_vector!(3, Vec3, f32; using AsRef AsMut From);
    encase::impl_matrix!(2, 2, Mat2, f32; using AsRef AsMut From);
    encase::impl_matrix!(3, 3, Mat3, f32; using AsRef AsMut From);

    #[derive(ShaderType)]
    pub struct Lamp {
        range: f32,
        direction: Vec3,
        id: u32,
    }

    #[derive(ShaderType)]
    pub struct Camera {
        near: f32,
        jitter: Vec2,
        normals: Mat3,
        eye: Vec3,
        frame: i32,
        corners: [Vec3; 2],
        lamps: [Lamp; 2],
        far: f32,
    }

    #[derive(ShaderType)]
    pub struct Tight {
        lead: f32,
        turn: Mat2,
        weights: [f32; 3],
        grid: [[Vec2; 3]; 2],
        camera: Camera,
    }

    #[derive(ShaderType)]
    pub struct Lamps {
        pub count: u32,
        #[shader(size(runtime))]
        pub items: Vec<Lamp>,
    }

    pub fn lamp(super::Lamp { range, direction, id }: super::Lamp) -> Lamp {
        Lamp { range, direction: Vec3(direction.into()), id }
    }

    pub fn camera(super::Camera { near, jitter, normals, eye, frame, corners, lamps, far }: super::Camera) -> Camera {
        let (jitter, normals, three) =
            (Vec2(jitter.into()), Mat3(normals.to_cols_array_2d()), |v: glam::Vec3| Vec3(v.into()));
        Camera {
            near,
            jitter,
            normals,
            eye: three(eye),
            frame,
            corners: corners.map(three),
            lamps: lamps.map(lamp),
            far,
        }
    }

    pub fn tight(own: super::Tight) -> Tight {
        let (turn, grid) = (Mat2(own.turn.to_cols_array_2d()), own.grid.map(|row| row.map(|cell| Vec2(cell.into()))));
        Tight { lead: own.lead, turn, weights: own.weights, grid, camera: camera(own.camera) }
    }

    pub fn storage<T: ShaderType + encase::internal::WriteInto>(value: &T) -> Vec<u8> {
        let mut buffer = encase::StorageBuffer::new(Vec::new());
        buffer.write(value).unwrap();
        buffer.into_inner()
    }
}

fn lamp(id: u32) -> Lamp {
    Lamp { range: id as f32, direction: vec3(0.25, 0.5, 0.75) + id as f32, id }
}

fn tight() -> Tight {
    let camera = Camera {
        near: 0.1,
        jitter: vec2(0.2, 0.3),
        normals: Mat3::from_cols_array(&core::array::from_fn(|index| 10.0 + index as f32)),
        eye: vec3(0.4, 0.5, 0.6),
        frame: -7,
        corners: [vec3(1.1, 1.2, 1.3), vec3(1.4, 1.5, 1.6)],
        lamps: [20, 30].map(lamp),
        far: 0.8,
    };
    let grid = [40.0, 50.0].map(|first| [0.0, 2.0, 4.0].map(|more| vec2(first, first + 1.0) + more));
    Tight { lead: 2.0, turn: Mat2::from_angle(1.0), weights: [3.0, 4.0, 5.0], grid, camera }
}

#[test]
fn std430_is_what_encase_writes() {
    let (tight, lamps) = (tight(), [1, 2, 3].map(lamp));
    assert_eq!(to_bytes(&tight, Packing::Std430), peer::storage(&peer::tight(tight)));
    assert_eq!(to_bytes(&lamps[..], Packing::Std430), peer::storage(&Vec::from(lamps.map(peer::lamp))));
    let ended = peer::storage(&peer::Lamps { count: 3, items: lamps.map(peer::lamp).into() });
    assert_eq!(to_bytes(&Lamps { count: 3, items: &lamps[..] }, Packing::Std430), ended);
    assert_eq!(to_bytes::<Lamps<[Lamp]>>(&Lamps { count: 3, items: lamps }, Packing::Std430), ended);
}

/// encase follows WGSL, which refuses a uniform wherever std140 would pad more than std430.
#[test]
fn std140_is_what_encase_writes_for_the_uniforms_that_it_allows() {
    let mut buffer = encase::UniformBuffer::new(Vec::<u8>::new());
    buffer.write(&peer::camera(tight().camera)).unwrap();
    assert_eq!(to_bytes(&tight().camera, Packing::Std140), buffer.into_inner());
}

#[test]
fn every_kind_of_value_reads_back() {
    #[shader]
    #[derive(Debug, PartialEq)]
    #[repr(i32)]
    enum Choice<T> {
        Nothing = -3,
        One(T) = 7,
        Two { flag: bool, other: Option<T> },
    }

    #[shader]
    #[derive(Debug, PartialEq)]
    struct Row<const N: usize>([usize; N], ());

    let value = (
        [Choice::Nothing, Choice::One(Vec3A::X), Choice::Two { flag: true, other: Some(Vec3A::Y) }],
        Choice::<f32>::Two { flag: false, other: None },
        (Row([1, 2, 3], ()), Row([], ())),
        (Mat3A::from_rotation_x(1.0), Mat4::from_translation(Vec3::NEG_Z), Quat::from_rotation_y(2.0)),
        (Affine2::from_angle_translation(1.0, Vec2::Y), Affine3A::from_rotation_translation(Quat::IDENTITY, Vec3::ONE)),
        (BVec2::new(false, true), BVec4A::new(true, false, false, true), ivec3(-1, 2, -3), uvec4(1, 2, 3, u32::MAX)),
        (core::cmp::Ordering::Less, shades_core::glam::EulerRot::YXZ),
        tight(),
    );
    for packing in [Packing::Std140, Packing::Std430] {
        assert_eq!(from_bytes(&to_bytes(&value, packing), packing).as_ref(), Ok(&value));
        let numbers = [1.5_f32, 2.5, 3.5];
        assert_eq!(vec_from_bytes(&to_bytes(&numbers[..], packing), packing), Ok(numbers.to_vec()));
    }
}

#[test]
fn a_layout_writes_and_reads_one_member_in_place() {
    let (layout, mut expected) = (Layout::of::<Tight>(Packing::Std140), tight());
    let mut bytes = to_bytes(&expected, Packing::Std140);
    let second = layout.member("camera").and_then(|camera| camera.member("lamps")?.element(1)).unwrap();
    assert_eq!(second.read(&bytes), Ok(lamp(30)));
    second.write(&mut bytes, &lamp(99)).unwrap();
    expected.camera.lamps[1] = lamp(99);
    assert_eq!(layout.read(&bytes), Ok(expected));
}

#[test]
fn a_layout_fills_a_struct_that_the_host_cannot_make() {
    #[shader]
    struct Samples {
        tint: Vec4,
        values: [f32],
    }

    let layout = Layout::of::<Samples>(Packing::Std430);
    let (values, mut bytes) = (layout.member("values").unwrap(), vec![0; layout.size_with(3)]);
    layout.member("tint").unwrap().write(&mut bytes, &Vec4::ONE).unwrap();
    values.write(&mut bytes, &[2.0_f32, 3.0, 4.0][..]).unwrap();
    assert_eq!(vec_from_bytes::<f32>(&bytes, Packing::Std430).unwrap(), [1.0, 1.0, 1.0, 1.0, 2.0, 3.0, 4.0]);
    assert_eq!(values.read_vec(&bytes), Ok(vec![2.0_f32, 3.0, 4.0]));
}

#[test]
fn bad_bytes_and_wrong_types_are_errors() {
    let (layout, packing) = (Layout::of::<Lamp>(Packing::Std430), Packing::Std430);
    assert_eq!(from_bytes::<Lamp>(&[0; 31], packing), Err(BytesError::TooShort { needed: 32, len: 31 }));
    let id = layout.member("id").unwrap();
    assert_eq!(id.write(&mut [0; 30], &1_u32), Err(BytesError::TooShort { needed: 32, len: 30 }));
    assert_eq!(id.write(&mut [0; 32], &1).unwrap_err().to_string(), "the buffer holds `u32` here, not `i32`");
    assert_eq!(from_bytes::<[Option<u32>; 1]>(&to_bytes(&[2_u32, 0], packing), packing), Err(BytesError::InvalidTag));
}

#[test]
fn an_offset_that_fits_only_std430_is_an_error_in_std140() {
    #[shader]
    struct Packed {
        weights: [f32; 2],
        #[offset(12)]
        last: f32,
    }

    let packed = Packed { weights: [1.0, 2.0], last: 3.0 };
    assert_eq!(from_bytes(&to_bytes(&packed, Packing::Std430), Packing::Std430), Ok([1.0_f32, 2.0, 0.0, 3.0]));
    assert_eq!(Layout::of::<Packed>(Packing::Std140).write(&mut [0; 64], &packed), Err(BytesError::Misplaced("last")));
}
