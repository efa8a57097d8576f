//! Consumers that go through the `Ord`, `Clone` and `Sum` of what they are given.

use shades_tests::Trace;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Hit {
    depth: u32,
    id: i32,
}

impl Clone for Hit {
    fn clone(&self) -> Self {
        Self { depth: self.depth + 1, id: !self.id }
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let hits = [0, 1, 2, 3].map(|n| Hit { depth: x.u[n] % 3, id: x.i[n] });
    a.all(hits.iter().cloned().map(|hit| hit.id as u32));
    a.maybe(hits.first().cloned().map(|hit| hit.depth));
    b.maybe(hits.iter().min().map(|hit| hit.id as u32));
    b.maybe(hits.iter().map(|hit| (hit.depth, hit.id)).max().map(|(_, id)| id as u32));
    c.maybe(hits.iter().cloned().max().map(|hit| hit.id as u32));
    d.maybe(x.a.to_array().into_iter().enumerate().min_by(|p, q| p.1.total_cmp(&q.1)).map(|(index, _)| index as u32));
    let turns = [x.a, x.b].map(|v| Mat2::from_cols(v.xy(), v.zw()));
    let f = turns.iter().sum::<Mat2>() * x.a.xy();
    Out { f: f.xyxy(), u: uvec4(a.0, b.0, c.0, d.0) }
}
