//! Storage images.

use super::pattern::{unsigned, volume};
use crate::host::{Host, bytes, grid};
use shades_core::prelude::*;
use shades_core::{Feature, ImageFormat, Packing, vec_from_bytes};
use shades_drivers::{Format, Shape, Texture};

fn image<F: ImageFormat>(shape: Shape, size: UVec3, contents: Vec<u8>) -> Texture {
    Texture { shape, size: size.into(), format: Format::named(F::FORMAT.glsl_name()).unwrap(), levels: vec![contents] }
}

pub fn zeroed<F: ImageFormat>(size: UVec3) -> Texture {
    let empty = image::<F>(Shape::D2, size, Vec::new());
    Texture { levels: vec![vec![0; size.element_product() as usize * empty.format.size]], ..empty }
}

fn unorm_bytes(texel: Vec4) -> [u8; 4] {
    texel.to_array().map(|channel| (channel * 255.0).round() as u8)
}

#[test]
fn an_over_dispatched_filter_changes_only_its_own_texels() {
    #[shader]
    fn paint(image: &mut Image2D<Rgba8Unorm>, at: UVec2, color: Vec4) {
        image.store(at, color);
    }

    #[shader(compute(4, 4))]
    fn filter(
        #[builtin(global_invocation_id)] id: UVec3,
        source: &Image2D<Rgba8Unorm>,
        target: &mut Image2D<Rgba8Unorm>,
        counts: &mut Image2D<R32Uint>,
    ) {
        // To the left of column 0 lies `u32::MAX`, which is outside.
        let (at, left) = (id.xy(), id.xy().wrapping_sub(UVec2::X));
        paint(target, at, source.load(at + 1).with_w(2.0).with_x(source.load(left).y));
        let before = counts.load(left);
        counts.store(left, before + source.size().x);
        counts.store(left, counts.load(left) * 2 + before);
    }

    let size = uvec2(5, 3);
    let source = Image2D::from_fn(size, |at| (unsigned(0, at.extend(0)) >> 24_u32).as_vec4() / 255.0);
    let (mut target, mut counts) =
        (Image2D::from_fn(size, |_| Vec4::ZERO), Image2D::from_fn(size, |at| at.x + 10 * at.y));
    let colors =
        |image: &Image2D<Rgba8Unorm>| grid(size).flat_map(|at| unorm_bytes(image.load(at))).collect::<Vec<_>>();
    let numbers = |image: &Image2D<R32Uint>| grid(size).flat_map(|at| image.load(at).to_le_bytes()).collect::<Vec<_>>();
    let host = Host::default()
        .texels("source", image::<Rgba8Unorm>(Shape::D2, size.extend(1), colors(&source)))
        .texels("target", zeroed::<Rgba8Unorm>(size.extend(1)))
        .texels("counts", image::<R32Uint>(Shape::D2, size.extend(1), numbers(&counts)));
    grid(uvec2(12, 8)).for_each(|at| filter(at.extend(0), &source, &mut target, &mut counts));
    for (on, images) in host.dispatch(filter::stage(), [3, 2, 1]) {
        assert_eq!(images["target"], colors(&target), "{on}");
        assert_eq!(images["counts"], numbers(&counts), "{on}");
    }
}

#[test]
fn volumes_layers_and_arrays_of_images() {
    #[shader(compute(4, 4, 4))]
    fn spread(
        #[builtin(global_invocation_id)] id: UVec3,
        cells: &mut Image3D<R32Sint>,
        layers: &mut Image2DArray<R32Float>,
        several: &mut [Image2D<R32Uint>; 3],
    ) {
        let old = cells.load(id);
        cells.store(id, old - cells.size().z as i32);
        layers.store(id.xy(), id.z, layers.load(id.xy(), id.z) + (old + layers.layers() as i32) as f32);
        several[id.z as usize].store(id.xy(), id.z + 1);
    }

    let (size, number) = (uvec3(3, 2, 3), |at: UVec3| at.dot(uvec3(1, 10, 100)));
    let mut cells = Image3D::<R32Sint>::from_fn(size, |at| number(at) as i32);
    let mut layers = Image2DArray::<R32Float>::from_fn(size.xy(), size.z, |at, layer| number(at.extend(layer)) as f32);
    let mut several = [(); 3].map(|()| Image2D::from_fn(size.xy(), |_| 0));
    let contents = |texel: &dyn Fn(UVec3) -> Vec<u8>| volume(size).flat_map(texel).collect::<Vec<_>>();
    let host = Host::default()
        .texels("cells", image::<R32Sint>(Shape::D3, size, contents(&|at| bytes(&cells.load(at)))))
        .texels("layers", image::<R32Float>(Shape::D2Array, size, contents(&|at| bytes(&layers.load(at.xy(), at.z)))))
        .array("several", [(); 3].map(|()| zeroed::<R32Uint>(size.with_z(1))));
    // The GPU also runs the slices from 3 to 7, where Rust would panic.
    volume(uvec3(4, 4, 3)).for_each(|id| spread(id, &mut cells, &mut layers, &mut several));
    for (on, images) in host.dispatch(spread::stage(), [1, 1, 2]) {
        assert_eq!(images["cells"], contents(&|at| bytes(&cells.load(at))), "{on}");
        assert_eq!(images["layers"], contents(&|at| bytes(&layers.load(at.xy(), at.z))), "{on}");
        assert_eq!(images["several"], contents(&|at| bytes(&several[at.z as usize].load(at.xy()))), "{on}");
    }
}

/// A texel that is made from four floats, and back.
#[shader]
trait Probe {
    fn of(lanes: Vec4) -> Self;
    fn lanes(self) -> Vec4;
}

macro_rules! probes {
    ($($ty:ty: |$from:ident| $of:expr, |$texel:ident| $lanes:expr;)*) => {$(
        #[shader]
        impl Probe for $ty {
            fn of($from: Vec4) -> Self {
                $of
            }

            fn lanes(self) -> Vec4 {
                let $texel = self;
                $lanes
            }
        }
    )*};
}

probes! {
    f32: |from| from.x, |texel| Vec4::splat(texel);
    Vec2: |from| from.xy(), |texel| texel.xyxy();
    Vec3: |from| from.xyz(), |texel| texel.xyzx();
    Vec4: |from| from, |texel| texel;
    i32: |from| (from.x * 200.0) as i32, |texel| Vec4::splat(texel as f32);
    IVec2: |from| (from.xy() * 200.0).as_ivec2(), |texel| texel.as_vec2().xyxy();
    IVec4: |from| (from * 200.0).as_ivec4(), |texel| texel.as_vec4();
    u32: |from| (from.x * 200.0) as u32, |texel| Vec4::splat(texel as f32);
    UVec2: |from| (from.xy() * 200.0).as_uvec2(), |texel| texel.as_vec2().xyxy();
    UVec4: |from| (from * 200.0).as_uvec4(), |texel| texel.as_vec4();
}

/// Values for a channel to round and to clamp. Each lies just beyond a short float, which a GPU may round towards zero.
const VALUES: [Vec4; 3] = [
    vec4(0.312_51, -0.625_01, 1.500_1, 0.875_01),
    vec4(-448.01, 0.062_501, 0.0, 384.01),
    vec4(512.01, -3.000_1, 0.25, -1.0),
];

/// One shader stores to an image of each format. Another loads from what the driver gave back.
macro_rules! round_trips {
    ($($test:ident, $features:expr => $($image:ident: $format:ident),*;)*) => {$(
        #[test]
        #[allow(clippy::too_many_arguments)]
        fn $test() {
            #[shader(compute(3))]
            fn store(#[builtin(global_invocation_id)] id: UVec3, $($image: &mut Image2D<$format>),*) {
                $($image.store(id.xy(), Probe::of(VALUES[id.x as usize]));)*
            }

            #[shader(compute(3))]
            fn load(#[builtin(global_invocation_id)] id: UVec3, #[storage] loaded: &mut [Vec4], $($image: &Image2D<$format>),*) {
                for (index, lanes) in [$($image.load(id.xy()).lanes()),*].into_iter().enumerate() {
                    loaded[index * 3 + id.x as usize] = lanes;
                }
            }

            let (size, names) = (uvec3(3, 1, 1), [$(stringify!($format)),*]);
            let mut expected = vec![Vec4::ZERO; 3 * names.len()];
            $(let mut $image = Image2D::from_fn(size.xy(), |_| Default::default());)*
            volume(size).for_each(|id| store(id, $(&mut $image),*));
            volume(size).for_each(|id| load(id, &mut expected, $(&$image),*));

            shades_tests::validate_compute_where(&$features, ComputeProgram::new(load::stage()));
            let host = Host::default()$(.texels(stringify!($image), zeroed::<$format>(size)))*;
            for (on, stored) in host.dispatch_where(&$features, store::stage(), [1; 3]) {
                let host = Host::default().buffer("loaded", &vec![Vec4::ZERO; expected.len()][..])
                    $(.texels(stringify!($image), image::<$format>(Shape::D2, size, stored[stringify!($image)].clone())))*;
                let loaded = &host.dispatch_on(on, ComputeProgram::new(load::stage()), [1; 3])["loaded"];
                for (index, got) in vec_from_bytes::<Vec4>(loaded, Packing::Std430).unwrap().into_iter().enumerate() {
                    assert!(got.abs_diff_eq(expected[index], 1e-6), "{on}, {}: {got}, not {}", names[index / 3], expected[index]);
                }
            }
        }
    )*};
}

const PLAIN: [Feature; 1] = [Feature::StorageImages];
const EXTENDED: [Feature; 1] = [Feature::ExtendedImageFormats];

round_trips! {
    float_formats, PLAIN => a: Rgba8Unorm, b: Rgba8Snorm, c: Rgba16Float, d: Rgba32Float, e: R32Float;
    integer_formats, PLAIN =>
        a: Rgba8Uint, b: Rgba8Sint, c: Rgba16Uint, d: Rgba16Sint, e: Rgba32Uint, f: Rgba32Sint, g: R32Uint, h: R32Sint;
    extended_normalised_formats, EXTENDED =>
        a: Rgba16Unorm, b: Rgba16Snorm, c: Rg8Unorm, d: Rg8Snorm, e: Rg16Unorm, f: Rg16Snorm, g: R8Unorm, h: R8Snorm,
        i: R16Unorm, j: R16Snorm, k: Rgb10a2Unorm;
    other_extended_formats, EXTENDED =>
        a: Rg8Uint, b: Rg8Sint, c: Rg16Uint, d: Rg16Sint, e: Rg16Float, f: Rg32Uint, g: Rg32Sint, h: Rg32Float,
        i: R8Uint, j: R8Sint, k: R16Uint, l: R16Sint, m: R16Float, n: Rgb10a2Uint, o: Rg11b10Ufloat;
}

#[test]
fn the_cpu_rounds_short_floats_to_the_nearest() {
    let stored = |value| Image2D::<Rg11b10Ufloat>::from_fn(UVec2::ONE, |_| Vec3::splat(value)).load(UVec2::ZERO);
    assert_eq!(stored(1.012), vec3(1.015_625, 1.015_625, 1.0));
    assert_eq!([stored(-1.0), stored(1e9)], [Vec3::ZERO, Vec3::INFINITY]);
    for value in [0.1, -1e-6, 65_519.0, 65_520.0, 1e-9] {
        let half = Image2D::<R16Float>::from_fn(UVec2::ONE, |_| value).load(UVec2::ZERO);
        assert_eq!(half, unpack2x16float(pack2x16float(Vec2::splat(value))).x);
    }
}
