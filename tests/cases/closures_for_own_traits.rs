//! A function that only calls a trait's methods takes closures for it. One that keeps the value still takes shader types.

trait Field {
    fn at(&self, place: u32) -> u32;

    fn slope(&self, place: u32) -> u32 {
        self.at(place.wrapping_add(1)).wrapping_sub(self.at(place))
    }
}

impl<F: Fn(u32) -> u32> Field for F {
    fn at(&self, place: u32) -> u32 {
        self(place)
    }
}

#[derive(Clone, Copy)]
struct Ramp(u32);

impl Field for Ramp {
    fn at(&self, place: u32) -> u32 {
        place.wrapping_mul(self.0)
    }
}

fn shade<F>(field: F, place: u32) -> u32
where
    F: Field,
{
    march(&field, place) ^ field.slope(place)
}

fn march(field: &impl Field, start: u32) -> u32 {
    (0..3).fold(start, |place, _| field.at(place))
}

struct Probe(u32);

impl Probe {
    fn read(&self, field: &impl Field) -> u32 {
        march(field, self.0)
    }
}

fn twice<T: Copy>(value: T) -> [T; 2] {
    [value; 2]
}

fn kept<F: Field + Copy>(field: F, index: usize) -> u32 {
    march(&twice(field)[index], 1)
}

fn white(place: u32) -> u32 {
    place.wrapping_mul(77) ^ 1
}

pub fn run(x: In) -> Out {
    let of_closures = shade(|place: u32| place ^ x.u.x, x.u.y) ^ Probe(x.u.z).read(&|place: u32| place / 2);
    let of_values = shade(Ramp(x.u.x), 5) ^ shade(Ramp(3), x.u.w);
    Out { f: Vec4::ZERO, u: uvec4(of_closures, shade(white, x.u.y), of_values, kept(Ramp(x.u.y), x.u.x as usize & 1)) }
}
