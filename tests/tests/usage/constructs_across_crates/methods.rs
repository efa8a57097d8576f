use shades_core::prelude::*;
use shades_strict_library::constructs::methods::{Asset, Fade, Tagged, Version, catalogued, compared, released};
use shades_tests::{In, Out, Trace, case};

/// Its derives go through the library's, and so through a private field.
#[shader]
#[derive(Clone, Default, PartialEq, PartialOrd)]
struct Mesh {
    version: Version,
    detail: u32,
}

#[shader]
impl From<Mesh> for Version {
    fn from(mesh: Mesh) -> Self {
        Self::new(mesh.detail, mesh.version.major)
    }
}

#[shader]
impl Tagged for Mesh {
    const TAG: u32 = Version::TAG + Version::BASE;

    fn id(&self) -> u32 {
        self.detail
    }
}

#[shader]
impl Asset for Mesh {
    type Content = Self;
    const COST: u32 = 7;

    fn content(&self) -> Self {
        self.clone()
    }
}

#[shader]
impl Fade for Mesh {
    fn faded(self) -> Self {
        Self { detail: self.detail + 1, ..self }
    }

    fn faded_twice(self) -> Self {
        Self::default().faded()
    }
}

/// Its supertrait is the library's.
#[shader]
trait Priced: Asset {
    fn price(&self) -> u32 {
        let content: Self::Content = self.content();
        Self::TAG + Self::COST * self.key() + content.into().id()
    }
}

#[shader]
impl Priced for Version {}

#[shader]
impl Priced for Mesh {}

#[shader]
fn run(x: In) -> Out {
    let [mut inside, mut methods, mut traits, mut derives] = [Trace(0); 4];
    let (catalogue, faded) = released(x.u.x, x.a.xy());
    inside.all(catalogue.to_array());

    let (mut version, other): (_, Version) = (Version::new(x.u.x, x.u.y), x.u.z.into());
    version.bump();
    methods.all([version.rank(), Version::rank(&other), Version::BASE, UVec2::from(version).y]);

    let mesh = Mesh { version: Clone::clone(&version), detail: x.u.w % 2 };
    traits.all(catalogued(&mesh).to_array());
    traits.all([version.key(), version.content(), <Version as Asset>::COST, version.price(), mesh.price()]);
    traits.all([mesh.clone().faded().detail, Version::from(mesh.clone().faded_twice()).rank()]);

    derives.test(version == other);
    derives.test(version < other);
    derives.test(version >= Version::default());
    derives.note(compared(&mesh, &Mesh { version: other, detail: 1 }));
    Out {
        f: vec4(faded, x.b.x.faded(), f32::faded_twice(x.b.y), x.b.zw().faded_twice().y),
        u: uvec4(inside.0, methods.0, traits.0, derives.0),
    }
}

#[test]
fn methods_traits_conversions_and_derives() {
    case!(run).check();
}
