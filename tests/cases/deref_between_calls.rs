//! A branch goes through `Deref` to match a later one, although neither is spelled like a reference.

struct Target {
    value: u32,
}

struct Wrapper {
    value: u32,
    target: Target,
}

impl std::ops::Deref for Wrapper {
    type Target = Target;
    fn deref(&self) -> &Target {
        &self.target
    }
}

fn id<T>(t: T) -> T {
    t
}

pub fn run(x: In) -> Out {
    let (wrapper, target) = (Wrapper { value: 1, target: Target { value: x.u.x & 7 } }, Target { value: 9 });
    let known = if true { id(&wrapper) } else { id(&target) };
    let open = if x.u.y > 4 { id(&wrapper) } else { id(&target) };
    let (first, second) = (id(&wrapper), id(&target));
    let element = [first, second][x.u.z as usize % 2];
    Out { f: Vec4::ZERO, u: uvec4(known.value, open.value, wrapper.value, element.value) }
}
