//! Shared references are chosen at run time, reassigned, stored and returned.

use shades_tests::Trace;

struct Ball {
    radius: f32,
    id: u32,
}

struct Best<'a> {
    ball: &'a Ball,
    score: f32,
}

fn larger<'a>(first: &'a Ball, second: &'a Ball) -> &'a Ball {
    if first.radius >= second.radius { first } else { second }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let balls = [0, 1, 2, 3].map(|n| Ball { radius: x.a[n], id: x.u[n] });
    let mut best = &balls[0];
    let first = best;
    let mut previous: Option<&Ball> = None;
    for ball in &balls {
        if ball.radius > best.radius {
            previous = Some(best);
            best = ball;
        }
    }
    a.all([best.id, first.id]);
    a.maybe(previous.map(|ball| ball.id));

    let id = &best.id;
    best = larger(&balls[1], &balls[2]);
    b.all([*id, best.id]);

    let mut holder = Best { ball: best, score: 0.0 };
    let (held, radius) = (holder.ball, &holder.ball.radius);
    holder.ball = &balls[3];
    holder.score = *radius;
    c.all([held.id, holder.ball.id]);

    let (low, high) = (x.u.to_array(), x.i.as_uvec4().to_array());
    let mut row = &low;
    let (walk, part) = (row.iter(), &row[1..]);
    let read = {
        let row = row;
        move |index: usize| row[index]
    };
    row = &high;
    d.all(walk.copied());
    d.all([part[0], row[0], read(2)]);
    for value in row {
        row = &low;
        d.note(value ^ row[1]);
    }
    let choices = [&low[0], &high[1], &row[2]];
    d.note(*choices[(x.u.x % 3) as usize]);
    Out { f: Vec4::splat(holder.score), u: uvec4(a.0, b.0, c.0, d.0) }
}
