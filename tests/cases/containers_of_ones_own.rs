//! A fixed map, lazy images and a generator, with the signatures that libraries give them.

struct Entry<K, V> {
    key: K,
    value: V,
}

struct Map<K, V>([Option<Entry<K, V>>; 4]);

struct Found<'a, V>(Option<&'a V>);

impl<K: PartialEq, V> Map<K, V> {
    const EMPTY: Option<Entry<K, V>> = None;

    fn new() -> Self {
        Self([Self::EMPTY; 4])
    }

    fn put(&mut self, index: usize, entry: Entry<K, V>) {
        self.0[index] = Some(entry);
    }

    fn get(&self, key: &K) -> Option<&V> {
        self.0.iter().flatten().find(|entry| entry.key == *key).map(|entry| &entry.value)
    }

    #[expect(mismatched_lifetime_syntaxes)]
    fn find(&self, key: &K) -> Found<V> {
        Found(Self::get(self, key))
    }
}

struct Pair<'a, 'b>(&'a u32, &'b u32);

impl<'a, 'b> Pair<'a, 'b> {
    fn swapped(self) -> Pair<'b, 'a> {
        Pair(self.1, self.0)
    }
}

trait Image {
    type Texel;
    type Row<T>;

    fn fetch(&self, at: u32) -> Self::Texel;
    fn row<T>(&self, tag: T) -> Self::Row<T>;
}

impl Image for u32 {
    type Texel = u32;
    type Row<T> = u32;

    fn fetch(&self, at: u32) -> u32 {
        self ^ at
    }

    fn row<T>(&self, _: T) -> u32 {
        self / 4
    }
}

struct Mapped<I, F>(I, F);

impl<I: Image, U, F: Fn(I::Texel) -> U> Mapped<I, F> {
    fn fetch(&self, at: u32) -> U {
        self.1(self.0.fetch(at))
    }
}

fn first_row<I: Image>(image: &I) -> I::Row<bool> {
    image.row(true)
}

trait Source {
    fn draw(&mut self) -> u32;
}

trait Dice: Source {
    fn roll(&mut self, sides: u32) -> u32 {
        self.draw() % sides
    }
}

impl<S: Source + ?Sized> Dice for S {}

impl Source for u32 {
    fn draw(&mut self) -> u32 {
        *self = self.wrapping_mul(5).wrapping_add(1);
        *self
    }
}

trait Blend {
    fn blend<S: Source>(&self, source: &mut S) -> u32;
}

impl Blend for [u32] {
    fn blend<S: Source>(&self, source: &mut S) -> u32 {
        self.iter().fold(source.draw(), |all, each| all ^ each)
    }
}

fn roll_twice<S: Source + ?Sized>(source: &mut S) -> u32 {
    source.roll(6) + source.roll(6)
}

fn blended<S: Source, B: Blend + ?Sized>(value: &B, source: &mut S) -> u32 {
    value.blend(source)
}

trait Second: Iterator + Sized {
    fn second(mut self) -> Option<Self::Item> {
        self.next()?;
        self.next()
    }
}

impl<I: Iterator> Second for I {}

pub fn run(x: In) -> Out {
    let (mut map, mut entries, lanes) = (Map::new(), [const { None }; 3], x.u.to_array());
    entries[x.u.x as usize % 3] = Some(Entry { key: x.u.y % 2, value: x.u.z });
    for (index, entry) in entries.into_iter().enumerate() {
        map.put(
            index,
            match entry {
                Some(entry) => entry,
                None => continue,
            },
        );
    }
    let mut state = x.u.w;
    Out {
        f: Vec4::splat(Mapped(x.u.x, |texel: u32| (texel % 8) as f32).fetch(3)),
        u: uvec4(
            *map.get(&1).unwrap_or(&7) ^ map.find(&0).0.map_or(0, |value| value / 2),
            Pair(&x.u.x, &x.u.y).swapped().0 ^ first_row(&x.u.z),
            roll_twice(&mut state) ^ blended(&lanes[1..], &mut state),
            lanes.into_iter().second().unwrap_or(0),
        ),
    }
}
