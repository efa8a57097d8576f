//! `cycle` and `clone` on an iterator that only borrows its items never call their `Clone`.

struct Growing(u32);

impl Clone for Growing {
    fn clone(&self) -> Self {
        Self(self.0 + 1)
    }
}

struct Ring([Growing; 3]);

impl Ring {
    fn twice(&self) -> impl Iterator<Item = u32> + Clone {
        self.0.iter().map(|each| each.0).chain((0..3).map(move |index| self.0[index].0))
    }
}

fn digest(values: impl Iterator<Item = u32>) -> u32 {
    values.take(8).fold(1, |digest, value| digest.wrapping_mul(31).wrapping_add(value))
}

fn of_parameters(all: &[Growing; 3], extra: &Option<Growing>) -> u32 {
    digest(all.into_iter().chain(extra).chain(extra.iter()).cycle().map(|each| each.0))
}

pub fn run(x: In) -> Out {
    let ring = Ring([Growing(x.u.x % 100), Growing(2), Growing(x.u.y % 100)]);
    let all = &ring.0;
    let edges = all.iter().zip(all.iter().cycle().skip(1)).map(|(from, to)| from.0 * 100 + to.0);
    let windows = all.windows(2).chain(all.chunks(2)).cycle().map(|part| part[0].0);
    let references = [&all[2], &all[0]];
    let cloned = all.iter().cloned().cycle().map(|each| each.0);
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            digest(edges.clone().chain(edges)),
            digest(windows) ^ digest(cloned),
            digest(references.iter().copied().cycle().map(|each| each.0)),
            digest(ring.twice().cycle()) ^ of_parameters(all, &Some(Growing(7))),
        ),
    }
}
