//! A shared reference is replaced while a closure, tuple or iterator still sees what it led to.

use shades_tests::Trace;

#[derive(Clone, Copy)]
struct Ball {
    id: u32,
    marks: [u32; 2],
}

struct Best<'a> {
    ball: &'a Ball,
    score: u32,
}

impl<'a> Best<'a> {
    fn follow(&mut self, ball: &'a Ball) {
        self.ball = ball;
    }

    fn before_and_after(&mut self, ball: &'a Ball) -> u32 {
        let old = || self.ball.id;
        self.ball = ball;
        old().wrapping_sub(self.ball.id)
    }
}

fn pick(balls: &[Ball; 4], index: u32) -> &Ball {
    &balls[index as usize % 4]
}

fn after(id: &u32, mut change: impl FnMut()) -> u32 {
    change();
    *id
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let balls = [0, 1, 2, 3].map(|n| Ball { id: x.u[n], marks: [x.i[n] as u32, n as u32] });

    let mut from_call = pick(&balls, x.u.x);
    let mut from_branch = if x.a.x > 0.0 { &balls[1] } else { &balls[2] };
    let (first, second, mark) = (|| from_call.id, || from_branch.id, |n: usize| from_call.marks[n % 2]);
    for turn in 0..2 {
        a.all([first(), second(), mark(turn)]);
        from_call = pick(&balls, x.u.y);
        from_branch = &balls[3];
    }
    for sum in (0..3).map(|n| from_call.id ^ n) {
        from_call = &balls[0];
        a.note(sum);
    }
    a.all([from_call.id, from_branch.id]);

    let mut best = Best { ball: &balls[0], score: 0 };
    let mut add = || best.score = best.score.wrapping_add(best.ball.id);
    best.ball = &balls[1];
    add();
    b.all([best.score, best.before_and_after(&balls[2])]);
    let marks = (&best.ball.marks[..], 1);
    best.follow(&balls[3]);
    b.all([marks.0[marks.1], best.ball.marks[1]]);

    let mut from_field = best.ball;
    let kept = (&from_field.id, || 3);
    from_field = pick(&balls, x.u.z);
    c.all([*kept.0, kept.1()]);
    c.note(after(&from_field.id, || from_field = &balls[0]));
    let maybe = Some((&from_field.id, &balls[..2]));
    from_field = &balls[1];
    c.maybe(maybe.map(|(id, part)| id ^ part[1].id));

    let mut number = &pick(&balls, x.u.w).id;
    let old = || *number;
    number = &from_field.id;
    d.all([old(), *number]);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
