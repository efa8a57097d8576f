//! Filtering on the CPU, by the rules that Vulkan and OpenGL share.

use super::grid::Grid;
use super::{Filter, Sampler, Texel};
use crate::few::Each;
use glam::{IVec2, IVec3, UVec3, Vec2, Vec3, Vec4, ivec2};

/// A texture's levels, largest first.
#[derive(Clone, Debug)]
pub(super) struct Levels<T>(Vec<Grid<T>>);

/// Where a texture is sampled.
#[derive(Clone, Copy)]
pub(super) enum Point {
    /// In a layer.
    Flat(Vec2, u32),
    Volume(Vec3),
    /// In a direction, in a layer of six faces.
    Cube(Vec3, u32),
}

/// For each face of a cube, its normal and the directions of its `u` and `v`.
const FACES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y],
];

/// The four texels around a point, in the order in which a gather gives them.
const GATHERED: [IVec2; 4] = [ivec2(0, 1), ivec2(1, 1), ivec2(1, 0), ivec2(0, 0)];

/// The face that `direction` points at. A tie goes to z, and then to y.
fn face_of(direction: Vec3) -> usize {
    let size = direction.abs();
    let axis = if size.z >= size.x.max(size.y) { 2 } else { usize::from(size.y >= size.x) };
    2 * axis + usize::from(direction[axis] < 0.0)
}

/// `vector` along a face's `u`, `v` and normal.
fn along(face: usize, vector: Vec3) -> Vec3 {
    let [normal, u, v] = FACES[face];
    Vec3::new(vector.dot(u), vector.dot(v), vector.dot(normal))
}

impl Point {
    /// Where it lies in its picture or volume, from 0 to 1.
    fn coordinate(self) -> Vec3 {
        match self {
            Self::Flat(uv, _) => uv.extend(0.0),
            Self::Volume(uvw) => uvw,
            Self::Cube(direction, _) => {
                let local = along(face_of(direction), direction);
                (local.truncate() / local.z * 0.5 + 0.5).extend(0.0)
            }
        }
    }

    /// How far [`Self::coordinate`] moves when the point moves by `step`.
    fn derivative(self, step: Self) -> Vec3 {
        let (Self::Cube(direction, _), Self::Cube(step, _)) = (self, step) else { return step.coordinate() };
        let [local, step] = [direction, step].each(|vector| along(face_of(direction), vector));
        (step * local.z - local * step.z) / (2.0 * local.z * local.z)
    }

    /// The texel at `position`, which may lie outside the picture, after `adjust`.
    fn texel<T: Texel>(self, grid: &Grid<T>, sampler: Sampler, position: IVec3, adjust: &impl Fn(T) -> T) -> T {
        let wrapped = || UVec3::from(core::array::from_fn(|axis| sampler.wrap.apply(position[axis], grid.size[axis])));
        let (direction, layer) = match self {
            Self::Flat(_, layer) => return adjust(grid.load(wrapped().with_z(layer))),
            Self::Volume(_) => return adjust(grid.load(wrapped())),
            Self::Cube(direction, layer) => (direction, layer.min(grid.size.z / 6 - 1)),
        };
        let ([normal, u, v], side) = (FACES[face_of(direction)], grid.size.x as f32);
        // Past an edge, the picture folds over on to the next face.
        let folded = |position: IVec2| {
            let flat = (position.as_vec2() + 0.5) * 2.0 / side - 1.0;
            let (kept, excess) = (flat.clamp(Vec2::NEG_ONE, Vec2::ONE), (flat.abs().max_element() - 1.0).max(0.0));
            let centre = normal * (1.0 - excess) + u * kept.x + v * kept.y;
            let position = (Self::Cube(centre, 0).coordinate() * side).as_uvec3();
            adjust(grid.load(position.with_z(6 * layer + face_of(centre) as u32)))
        };
        let (position, last) = (position.truncate(), IVec2::splat(grid.size.x as i32 - 1));
        let inside = position.clamp(IVec2::ZERO, last);
        if position.cmpne(inside).all() {
            // Only three texels meet at a corner.
            return T::mean([inside, inside.with_x(position.x), inside.with_y(position.y)].each(folded));
        }
        folded(position)
    }

    /// The first of the texels around it, and how far on it lies.
    fn corner<T>(self, grid: &Grid<T>) -> (IVec3, Vec3) {
        let position = self.coordinate() * grid.size.as_vec3() - 0.5;
        (position.floor().as_ivec3(), position.fract_gl())
    }

    fn filtered(self, grid: &Grid<Vec4>, sampler: Sampler, adjust: &impl Fn(Vec4) -> Vec4) -> Vec4 {
        if sampler.filter == Filter::Nearest {
            let mut position = (self.coordinate() * grid.size.as_vec3()).floor().as_ivec3();
            if let Self::Cube(..) = self {
                position = position.min(grid.size.as_ivec3() - 1);
            }
            return self.texel(grid, sampler, position, adjust);
        }
        let (corner, weight) = self.corner(grid);
        let texel = |x, y, z| self.texel(grid, sampler, corner.saturating_add(IVec3::new(x, y, z)), adjust);
        let row = |y, z| texel(0, y, z).lerp(texel(1, y, z), weight.x);
        let slice = |z| row(0, z).lerp(row(1, z), weight.y);
        if let Self::Volume(_) = self { slice(0).lerp(slice(1), weight.z) } else { slice(0) }
    }
}

impl<T: Texel> Levels<T> {
    #[track_caller]
    pub fn from_fn(size: UVec3, texel: impl FnMut(UVec3) -> T) -> Self {
        Self(vec![Grid::from_fn(size, texel)])
    }

    /// Adds a level whose first `axes` axes are half as long as the last one's.
    pub fn add(&mut self, axes: usize, texel: impl FnMut(UVec3) -> T) {
        let last = self.level(u32::MAX).size;
        let size = core::array::from_fn(|axis| if axis < axes { (last[axis] / 2).max(1) } else { last[axis] });
        self.0.push(Grid::from_fn(size.into(), texel));
    }

    pub fn count(&self) -> u32 {
        self.0.len() as u32
    }

    /// A level past the last gives the last.
    pub fn level(&self, level: u32) -> &Grid<T> {
        &self.0[level.min(self.count() - 1) as usize]
    }

    pub fn gather(&self, sampler: Sampler, point: Point, channel: usize, adjust: impl Fn(T) -> T) -> T {
        let (grid, (corner, _)) = (self.level(0), point.corner(self.level(0)));
        let texel = |step: IVec2| point.texel(grid, sampler, corner.saturating_add(step.extend(0)), &adjust);
        T::channel(GATHERED.map(texel), channel.min(3))
    }
}

impl Levels<Vec4> {
    /// `adjust` is applied to each texel before filtering.
    pub fn sample(&self, sampler: Sampler, point: Point, level: f32, adjust: impl Fn(Vec4) -> Vec4) -> Vec4 {
        let level = level.max(0.0).min(self.count() as f32);
        let at = |level: f32| point.filtered(self.level(level as u32), sampler, &adjust);
        match sampler.filter {
            Filter::Nearest => at((level - 0.5).ceil()),
            Filter::Linear => at(level.floor()).lerp(at(level.ceil()), level.fract()),
        }
    }

    /// The level in which the longer of two steps is one texel.
    pub fn level_for(&self, point: Point, steps: [Point; 2]) -> f32 {
        let [x, y] = steps.map(|step| (point.derivative(step) * self.level(0).size.as_vec3()).length());
        x.max(y).log2()
    }
}
