//! Functions and variants that are named in roundabout ways.

mod own {
    use shades_core::prelude::*;

    pub trait FloatExt {
        fn lerp(self, other: Self, share: f32) -> f32;
    }

    impl FloatExt for f32 {
        fn lerp(self, other: f32, share: f32) -> f32 {
            self - other * share
        }
    }

    pub fn hash(value: u32) -> u32 {
        value * 3
    }
}

fn hash(value: u32) -> u32 {
    value * 5
}

#[derive(Default)]
struct Total(u32);

impl Extend<u32> for Total {
    fn extend<I: IntoIterator<Item = u32>>(&mut self, items: I) {
        for item in items {
            self.0 = self.0 * 3 + item;
        }
    }
}

impl FromIterator<u32> for Total {
    fn from_iter<I: IntoIterator<Item = u32>>(items: I) -> Self {
        let mut total = Self::default();
        total.extend(items);
        total
    }
}

#[derive(Clone, Copy)]
struct Twice(u32);

impl IntoIterator for Twice {
    type Item = u32;
    type IntoIter = core::array::IntoIter<u32, 2>;

    fn into_iter(self) -> Self::IntoIter {
        [self.0; 2].into_iter()
    }
}

impl IntoIterator for &Twice {
    type Item = u32;
    type IntoIter = core::ops::Range<u32>;

    fn into_iter(self) -> Self::IntoIter {
        0..self.0
    }
}

enum Hit<'a> {
    Near(&'a u32),
    Between(&'a u32, &'a u32),
    Far { at: &'a u32 },
    Miss,
}

trait Family {
    type Of<T>;
}

impl Family for Total {
    type Of<T> = (T, T);
}

fn apply(test: fn(&u32, u32) -> bool, change: fn(&mut u32), mut value: u32) -> u32 {
    if test(&value, 2) {
        change(&mut value);
    }
    value
}

fn is_above(value: &u32, limit: u32) -> bool {
    *value > limit
}

fn scaled<const BY: u8>(value: u32) -> u32 {
    value * [1, 2][(value % 2) as usize]
}

pub fn run(x: In) -> Out {
    use Hit::*;

    let u = x.u % 5;
    let lanes = [x.a, x.b].map(Vec4Swizzles::wzyx)[0] + Vec3Swizzles::xyzz(Vec3::clone(&x.b.xyz()));
    let mixed = FloatExt::lerp(x.a.x, x.a.y, 0.25) + <f32 as FloatExt>::saturate(x.a.z);
    let f = lanes + mixed + own::FloatExt::lerp(x.a.x, x.a.y, 0.25);

    let hashed = hash(u.x) + {
        use own::*;
        hash(u.y)
    };

    let twice = Twice(u.z);
    let mut total = Total::from_iter(&twice);
    total.extend(twice);
    Extend::extend(&mut total, &twice);

    let hit = [Near(&u.x), Between(&u.y, &u.z), Far { at: &u.y }, Miss].into_iter().nth(u.w as usize);
    let distance = match hit {
        Some(Near(at)) => *at,
        Some(Between(_, at)) => *at + 5,
        Some(Far { at }) => *at + 10,
        _ => 20,
    };
    let checked: Result<&u32, &u32> = if u.x > 1 { Ok(&u.y) } else { Err(&u.z) };
    let checked = if let Ok(value) = checked { *value } else { 7 };

    let both: <Total as Family>::Of<u32> = (apply(is_above, |value| *value += 4, u.x), scaled::<2>(u.y));
    let repeated = core::array::repeat::<u32, 3>(u.w)[2] + core::iter::repeat(u.z).take(2).sum::<u32>();
    let signed = UVec2::try_from(x.i.xy()).map_or(9, |lanes| lanes.x % 9) + IVec4::try_from(x.u).is_ok() as u32;
    let nothing = core::iter::empty::<Option<u32>>().sum::<Option<u32>>().unwrap_or(1);
    let mut all = u.to_array();
    all.rchunks_mut(3).for_each(|chunk| chunk[0] += 1);
    let sorted = all.iter().is_sorted_by_key(|item| item / 2) as u32 + 2 * Some(&u.x).as_deref().unwrap();
    Out { f, u: uvec4(hashed + total.0, distance + 100 * checked, both.0 + 9 * both.1 + repeated, signed + nothing + 10 * sorted) }
}
