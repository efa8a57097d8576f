//! A field that is private here is looked for behind `Deref`.

mod outer {
    pub mod inner {
        pub struct Counts {
            pub hits: u32,
            pub misses: u32,
            pub total: u32,
        }

        pub struct Tracked {
            hits: u32,
            pub(super) misses: u32,
            pub(crate) total: u32,
            counts: Counts,
        }

        impl Tracked {
            pub fn new(seed: u32) -> Self {
                Self { hits: 1, misses: 2, total: 3, counts: Counts { hits: seed, misses: seed ^ 5, total: seed ^ 9 } }
            }
            pub fn own_hits(&self) -> u32 {
                self.hits
            }
        }

        impl core::ops::Deref for Tracked {
            type Target = Counts;
            fn deref(&self) -> &Counts {
                &self.counts
            }
        }
    }

    pub fn seen_from_parent(tracked: &inner::Tracked) -> u32 {
        tracked.hits ^ tracked.misses << 4
    }
}

pub fn run(x: In) -> Out {
    let tracked = outer::inner::Tracked::new(x.u.x);
    Out { f: x.a, u: uvec4(tracked.hits, tracked.misses, tracked.total + tracked.own_hits() * 10, outer::seen_from_parent(&tracked)) }
}
