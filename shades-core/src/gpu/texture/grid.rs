//! Texels in rows and slices, as the CPU holds one level of a texture, or an image.

use glam::{UVec2, UVec3};

/// `z` counts the slices of a volume, or else layers, faces or samples.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::gpu) struct Grid<T> {
    pub size: UVec3,
    texels: Vec<T>,
}

impl<T: Copy> Grid<T> {
    #[track_caller]
    pub fn from_fn(size: UVec3, texel: impl FnMut(UVec3) -> T) -> Self {
        assert!(size.min_element() > 0, "a texture or image needs at least one texel");
        let rows = (0..size.z).flat_map(|z| (0..size.y).map(move |y| (y, z)));
        let positions = rows.flat_map(|(y, z)| (0..size.x).map(move |x| UVec3::new(x, y, z)));
        Self { size, texels: positions.map(texel).collect() }
    }

    /// A position outside gives the nearest texel.
    pub fn load(&self, position: UVec3) -> T {
        self.texels[self.offset(position.min(self.size - 1))]
    }

    /// A position outside changes nothing.
    pub fn store(&mut self, position: UVec3, texel: T) {
        if position.cmplt(self.size).all() {
            let offset = self.offset(position);
            self.texels[offset] = texel;
        }
    }

    fn offset(&self, position: UVec3) -> usize {
        (position.z as usize * self.size.y as usize + position.y as usize) * self.size.x as usize + position.x as usize
    }
}

/// A size or position, as the methods take it.
pub(in crate::gpu) trait Position {
    fn in_grid(self, layer: u32) -> UVec3;
    fn from_grid(position: UVec3) -> Self;
}

impl Position for UVec2 {
    fn in_grid(self, layer: u32) -> UVec3 {
        self.extend(layer)
    }

    fn from_grid(position: UVec3) -> Self {
        position.truncate()
    }
}

impl Position for UVec3 {
    fn in_grid(self, _: u32) -> UVec3 {
        self
    }

    fn from_grid(position: UVec3) -> Self {
        position
    }
}
