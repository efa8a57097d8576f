//! `&mut` to elements, lanes, columns and payloads, which keep their index however it changes later.

use shades_tests::Trace;

struct Body {
    position: Vec3,
    marks: [u32; 3],
}

impl Body {
    fn mark(&mut self, index: usize) -> &mut u32 {
        &mut self.marks[index % 3]
    }

    fn parts(&mut self) -> (&mut Vec3, &mut [u32; 3]) {
        (&mut self.position, &mut self.marks)
    }
}

struct Cursor<'a> {
    target: &'a mut u32,
    step: u32,
}

impl Cursor<'_> {
    fn advance(&mut self) {
        *self.target += self.step;
        self.step *= 2;
    }
}

fn exchange(a: &mut f32, b: &mut f32) {
    (*a, *b) = (*b + 1.0, *a);
}

fn step_and_store(index: &mut usize, slot: &mut u32) {
    *index = (*index + 1) % 3;
    *slot += 100;
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (mut v, mut m, mut index) = (x.a, Mat3::from_diagonal(x.b.xyz()), (x.u.x % 3) as usize);
    exchange(&mut v[index], &mut m.col_mut(2 - index)[index]);
    exchange(&mut v.w, &mut m.y_axis.y);
    let lane = &mut v[index];
    index = (index + 1) % 3;
    *lane *= 2.0;

    let mut bodies = [0, 1].map(|n| Body { position: v.xyz(), marks: [n, x.u.y % 9, 2] });
    let body = &mut bodies[index % 2];
    *body.mark(index) += 5;
    let slot = &mut body.marks[index];
    step_and_store(&mut index, slot);
    let (position, marks) = body.parts();
    position.y += marks[index] as f32;
    marks[0] = 7;
    let Body { position: Vec3 { z, .. }, marks: [_, ref mut middle, _] } = bodies[0];
    *middle += 1;
    let mut cursor = Cursor { target: &mut bodies[1].marks[index], step: 3 };
    for _ in 0..x.u.z % 3 {
        cursor.advance();
    }
    a.all(bodies[0].marks);
    a.all(bodies[1].marks);

    let mut maybe = (x.a.x > 0.0).then_some((1_u32, 2_u32));
    if let Some((first, second)) = &mut maybe {
        core::mem::swap(first, second);
        let again = &mut *first;
        let twice = &mut &mut *again;
        **twice += 4;
    }
    b.maybe(maybe.map(|(first, second)| first * 10 + second));
    c.note(core::mem::take(&mut bodies[0].marks[index]));
    c.note(core::mem::replace(bodies[1].mark(2), 8));
    d.all(bodies.iter().flat_map(|body| body.marks));
    Out { f: (m * bodies[0].position + bodies[1].position).extend(v.w + z), u: uvec4(a.0, b.0, c.0, d.0) }
}
