//! Methods, associated items, traits, conversions and derives.

use gpu::prelude::*;

/// Ordered by `major` first.
#[shader]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
pub struct Version {
    /// Only methods change the other part.
    pub major: u32,
    minor: u32,
}

#[shader]
impl Version {
    /// Each part is below this.
    pub const BASE: u32 = 3;

    /// Takes each part modulo [`Self::BASE`].
    #[must_use]
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major: major % Self::BASE, minor: minor % Self::BASE }
    }

    /// Its place among all versions.
    #[must_use]
    pub const fn rank(&self) -> u32 {
        self.major * Self::BASE + self.minor
    }

    /// Goes on to the next.
    pub fn bump(&mut self) {
        *self = Self::from(self.rank() + 1);
    }
}

#[shader]
impl From<u32> for Version {
    fn from(rank: u32) -> Self {
        Self::new(rank / Self::BASE, rank)
    }
}

#[shader]
impl From<Version> for UVec2 {
    fn from(version: Version) -> Self {
        Self::new(version.major, version.minor)
    }
}

/// The supertrait of [`Asset`].
#[shader]
pub trait Tagged {
    /// Tells the type from others.
    const TAG: u32;

    /// Tells the value from others.
    fn id(&self) -> u32;
}

/// It has one of each kind of associated item.
#[shader]
pub trait Asset: Tagged {
    /// What it holds.
    type Content: Into<Version>;

    /// An impl may choose another.
    const COST: u32 = 5;

    /// Reads it.
    fn content(&self) -> Self::Content;

    /// An impl may write its own.
    fn key(&self) -> u32 {
        Self::TAG * 1000 + self.id() * Self::COST
    }
}

#[shader]
impl Tagged for Version {
    const TAG: u32 = 1;

    fn id(&self) -> u32 {
        self.rank()
    }
}

#[shader]
impl Asset for Version {
    type Content = u32;

    fn content(&self) -> u32 {
        self.minor
    }
}

/// Uses every item of both traits.
#[shader]
pub fn catalogued<A: Asset>(asset: &A) -> UVec4 {
    let content: A::Content = asset.content();
    let version: Version = content.into();
    uvec4(A::TAG + A::COST, asset.id(), asset.key(), version.rank())
}

/// Extends numbers and vectors.
#[shader]
pub trait Fade: Sized {
    /// Half of it.
    #[must_use]
    fn faded(self) -> Self;

    /// A quarter of it.
    #[must_use]
    fn faded_twice(self) -> Self {
        self.faded().faded()
    }
}

#[shader]
impl Fade for f32 {
    fn faded(self) -> Self {
        self * 0.5
    }
}

#[shader]
impl Fade for Vec2 {
    fn faded(self) -> Self {
        Self::new(self.x.faded(), self.y.faded())
    }
}

/// A bit for each outcome of the derivable traits.
#[shader]
pub fn compared<T: Clone + Default + PartialOrd>(first: &T, second: &T) -> u32 {
    let copy = first.clone();
    u32::from(copy == T::default()) | u32::from(copy != *second) << 1 | u32::from(copy < *second) << 2
}

/// Uses all of the above on this crate's types.
#[shader]
#[must_use]
pub fn released(rank: u32, place: Vec2) -> (UVec4, f32) {
    let mut version: Version = rank.into();
    version.bump();
    (catalogued(&version) + compared(&version, &Version::new(1, 1)), place.faded_twice().x + place.y.faded())
}
