//! Each operation on each shape of colour texture.

use super::assert_shades_where;
use super::pattern::*;
use crate::screen::Pixel;
use shades_core::Feature;
use shades_core::SampleType::{Depth, Float, Sint, Uint};
use shades_core::prelude::*;
use shades_drivers::Shape;

const FLAT: UVec3 = uvec3(4, 2, 1);
const LAYERED: UVec3 = uvec3(4, 4, 3);
const VOLUME: UVec3 = uvec3(4, 2, 4);

#[test]
fn flat_textures() {
    #[shader(fragment)]
    fn flat(pixel: Pixel, image: &Texture2D, smooth: &Sampler, blocky: &Sampler) -> Vec4 {
        let (at, uv) = (pixel.position.xy().as_uvec2(), pixel.uv * 3.0 - 1.01);
        // One texel to a pixel, so that the derivatives give level 0, as on the CPU.
        let exact = pixel.position.xy() / image.size().as_vec2();
        let biased = [image.sample_bias(blocky, exact, 1.0), image.sample_bias(smooth, exact, 2.0)];
        match at.y {
            0 => image.sample_level(smooth, uv, at.x as f32 * 0.25 - 0.5),
            1 | 2 => biased[at.y as usize - 1],
            3 => image.sample_gradient(blocky, uv, vec2(0.5, 0.0), vec2(0.0, 0.1)),
            4 => image.sample_gradient(blocky, uv, vec2(0.0, 0.1), vec2(0.0, 2.0)),
            5 => image.load_level(uvec2(at.x % 4, 1), at.x / 4),
            6 => image.load_level(UVec2::splat(u32::MAX - at.x), u32::MAX << at.x),
            _ => Vec4::from((image.level_size(at.x * 3).as_vec2(), image.level_size(1).as_vec2())),
        }
    }

    let image = three_levels!(Texture2D(FLAT.xy()), float, |at| at.extend(0));
    let host = samplers().texels("image", texture(Shape::D2, FLAT, Float, 0..3));
    assert_shades_where(&[], &host, flat::stage(), |pixel| flat(pixel, &image, &SMOOTH, &BLOCKY));
}

#[test]
fn layered_textures() {
    #[shader(fragment)]
    fn layered(pixel: Pixel, image: &Texture2DArray, smooth: &Sampler, blocky: &Sampler) -> Vec4 {
        let (at, uv) = (pixel.position.xy().as_uvec2(), pixel.uv * 1.5 - 0.26);
        let layer = if at.x == 15 { u32::MAX } else { at.x % 4 };
        let implicit = [image.sample(smooth, uv, layer), image.sample_bias(blocky, pixel.position.xy() / 4.0, 2, 1.0)];
        match at.y {
            0 | 1 => implicit[at.y as usize],
            2 => image.sample_level(smooth, uv, layer, 1.25),
            3 => image.sample_gradient(blocky, uv, 1, vec2(0.5, 0.0), Vec2::ZERO),
            4 => image.load(uvec2(at.x / 3, 2), layer),
            5 | 6 => image.load_level(uvec2(at.x / 8, at.x), layer, at.y - 4),
            _ => Vec4::from((image.size().as_vec2(), image.layers() as f32, image.level_size(1).y as f32)),
        }
    }

    let image = three_levels!(Texture2DArray(LAYERED.xy(), LAYERED.z), float, |at, layer| at.extend(layer));
    let host = samplers().texels("image", texture(Shape::D2Array, LAYERED, Float, 0..3));
    assert_shades_where(&[], &host, layered::stage(), |pixel| layered(pixel, &image, &SMOOTH, &BLOCKY));
}

#[test]
fn volumes() {
    #[shader(fragment)]
    fn sliced(pixel: Pixel, image: &Texture3D, smooth: &Sampler, blocky: &Sampler) -> Vec4 {
        let (at, uvw) = (pixel.position.xy().as_uvec2(), (pixel.uv * 1.5 - 0.26).xyx());
        let exact = (pixel.position.xy() / vec2(4.0, 2.0)).extend(0.7);
        let implicit = [image.sample(smooth, uvw), image.sample_bias(blocky, exact, 1.0)];
        match at.y {
            0 | 1 => implicit[at.y as usize],
            2 => image.sample_level(smooth, uvw.zyx() * 1.3, 0.5),
            3 => image.sample_gradient(blocky, uvw, vec3(0.0, 0.0, 0.5), Vec3::ZERO),
            4 => image.load(uvec3(at.x % 5, at.x % 3, at.x / 3)),
            5 | 6 => image.load_level(uvec3(at.x % 2, 0, at.x / 2), at.y - 4),
            _ => (image.size() + image.level_size(at.x) * 10).as_vec3().xyzz(),
        }
    }

    let image = three_levels!(Texture3D(VOLUME), float, |at| at);
    let host = samplers().texels("image", texture(Shape::D3, VOLUME, Float, 0..3));
    assert_shades_where(&[], &host, sliced::stage(), |pixel| sliced(pixel, &image, &SMOOTH, &BLOCKY));
}

/// On the +z face of a cube with four texels to a side, one texel to a pixel.
#[shader]
fn on_face(pixel: Pixel) -> Vec3 {
    (pixel.position.xy() % 4.0 / 2.0 - 1.0).extend(1.0)
}

#[test]
fn cubes() {
    #[shader(fragment)]
    fn sky(pixel: Pixel, image: &TextureCube, smooth: &Sampler, blocky: &Sampler) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        let implicit =
            image.sample(smooth, (pixel.uv - 0.5).extend(-1.0)) + image.sample_bias(blocky, on_face(pixel), 1.0);
        match at.y {
            0 => implicit,
            1 | 2 => image.sample_level(blocky, direction(at), 0.0),
            3..=5 => image.sample_level(smooth, direction(at), (at.y - 3) as f32 * 0.5),
            6 => image.sample_gradient(blocky, vec3(pixel.uv.x - 0.5, -2.0, 0.3), vec3(2.0, 0.0, 0.0), Vec3::ZERO),
            _ => image.size().as_vec2().xyxy(),
        }
    }

    let image = three_levels!(TextureCube(4), float, |at, face| at.extend(face));
    let host = samplers().texels("image", texture(Shape::Cube, uvec3(4, 4, 6), Float, 0..3));
    assert_shades_where(&[], &host, sky::stage(), |pixel| sky(pixel, &image, &SMOOTH, &BLOCKY));
}

#[test]
fn cube_arrays() {
    #[shader(fragment)]
    fn probes(pixel: Pixel, image: &TextureCubeArray, smooth: &Sampler, blocky: &Sampler) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        let implicit =
            image.sample(smooth, (pixel.uv - 0.5).extend(-1.0), 1) + image.sample_bias(blocky, on_face(pixel), 1, 1.0);
        match at.y {
            0 => implicit,
            1..=3 => image.sample_level(smooth, direction(at), at.x % 3, 0.25),
            4 => image.sample_gradient(blocky, vec3(2.0, pixel.uv.x - 0.5, 0.3), 1, vec3(0.0, 2.0, 0.0), Vec3::ZERO),
            5 | 6 => image.gather(smooth, (pixel.uv - 0.51).extend(1.0), at.y - 5, 2),
            _ => Vec4::from((image.size().as_vec2(), image.layers() as f32, 0.0)),
        }
    }

    let image = three_levels!(TextureCubeArray(4, 2), float, |at, face, layer| at.extend(6 * layer + face));
    let host = samplers().texels("image", texture(Shape::CubeArray, uvec3(4, 4, 12), Float, 0..3));
    assert_shades_where(&[Feature::CubeArrays], &host, probes::stage(), |pixel| {
        probes(pixel, &image, &SMOOTH, &BLOCKY)
    });
}

#[test]
fn integer_textures() {
    #[shader(fragment)]
    fn loaded(pixel: Pixel, ids: &Texture2D<UVec4>, layers: &Texture2DArray<IVec4>, cells: &Texture3D<IVec4>) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        match at.y {
            0..=2 => digest(ids.load_level(uvec2(at.x % 5, at.x / 8), at.y)),
            3..=5 => (layers.load(at % 5, at.x / 4) >> 16_u32).as_vec4(),
            _ => (cells.load(at.xyx() % 5) >> 16_u32).as_vec4(),
        }
    }

    let ids = three_levels!(Texture2D(FLAT.xy()), unsigned, |at| at.extend(0));
    let layers = Texture2DArray::from_fn(LAYERED.xy(), LAYERED.z, |at, layer| signed(0, at.extend(layer)));
    let cells = Texture3D::from_fn(VOLUME, |at| signed(0, at));
    let host = samplers()
        .texels("ids", texture(Shape::D2, FLAT, Uint, 0..3))
        .texels("layers", texture(Shape::D2Array, LAYERED, Sint, 0..1))
        .texels("cells", texture(Shape::D3, VOLUME, Sint, 0..1));
    assert_shades_where(&[], &host, loaded::stage(), |pixel| loaded(pixel, &ids, &layers, &cells));
}

#[test]
fn gathers() {
    #[shader(fragment)]
    fn gathered(
        pixel: Pixel,
        flat: &Texture2D,
        layers: &Texture2DArray<UVec4>,
        cube: &TextureCube,
        blocky: &Sampler,
    ) -> Vec4 {
        let (at, uv) = (pixel.position.xy().as_uvec2(), pixel.uv * 1.5 - 0.26);
        match at.y {
            0 => flat.gather(blocky, uv, 0),
            1 => flat.gather(blocky, uv, 3),
            2 | 3 => flat.gather(blocky, uv, at.x as usize % 6),
            4 | 5 => digest(layers.gather(blocky, uv, at.x % 3, 1)),
            // Across an edge, but not at a corner, where drivers differ.
            _ => cube.gather(blocky, vec3(pixel.uv.x * 2.6 - 1.31, 0.2, 1.0), 1),
        }
    }

    let flat = Texture2D::from_fn(FLAT.xy(), |at| float(0, at.extend(0)));
    let layers = Texture2DArray::from_fn(LAYERED.xy(), LAYERED.z, |at, layer| unsigned(0, at.extend(layer)));
    let cube = TextureCube::from_fn(4, |at, face| float(0, at.extend(face)));
    let host = samplers()
        .texels("flat", texture(Shape::D2, FLAT, Float, 0..1))
        .texels("layers", texture(Shape::D2Array, LAYERED, Uint, 0..1))
        .texels("cube", texture(Shape::Cube, uvec3(4, 4, 6), Float, 0..1));
    let expected = |pixel| gathered(pixel, &flat, &layers, &cube, &BLOCKY);
    assert_shades_where(&[Feature::TextureGather], &host, gathered::stage(), expected);
}

#[test]
fn multisampled_textures() {
    #[shader(fragment)]
    fn samples(
        pixel: Pixel,
        color: &TextureMultisampled2D,
        ids: &TextureMultisampled2D<UVec4>,
        depths: &TextureDepthMultisampled2D,
    ) -> Vec4 {
        let (at, sample) = (pixel.position.xy().as_uvec2() / uvec2(3, 2), pixel.position.x as u32 % 4);
        let depth = depths.load(at, sample) + color.size().x as f32;
        color.load(at, sample).with_z(digest(ids.load(at, sample)).x).with_w(depth)
    }

    #[shader(fragment)]
    fn counted(pixel: Pixel, color: &TextureMultisampled2D, partial: &Texture2D) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        let (sample, level) = (color.load(UVec2::ONE, at.x << (4 * at.y)), partial.load_level(at, at.x << (4 * at.y)));
        vec4(sample.x, level.x, color.samples() as f32, partial.levels() as f32)
    }

    let size = uvec3(4, 2, 4);
    let color = TextureMultisampled2D::from_fn(size.xy(), 4, |at, sample| float(0, at.extend(sample)));
    let ids = TextureMultisampled2D::from_fn(size.xy(), 4, |at, sample| unsigned(0, at.extend(sample)));
    let depths = TextureDepthMultisampled2D::from_fn(size.xy(), 4, |at, sample| depth(0, at.extend(sample)));
    let partial = Texture2D::from_fn(FLAT.xy(), |at| float(0, at.extend(0))).with_level(|at| float(1, at.extend(0)));
    let host = samplers()
        .texels("color", texture(Shape::D2Multisampled, size, Float, 0..1))
        .texels("ids", texture(Shape::D2Multisampled, size, Uint, 0..1))
        .texels("depths", texture(Shape::D2Multisampled, size, Depth, 0..1))
        .texels("partial", texture(Shape::D2, FLAT, Float, 0..2));
    let features = [Feature::MultisampledTextures, Feature::SampleCount, Feature::LevelCount];
    assert_shades_where(&features[..1], &host, samples::stage(), |pixel| samples(pixel, &color, &ids, &depths));
    assert_shades_where(&features, &host, counted::stage(), |pixel| counted(pixel, &color, &partial));
}
