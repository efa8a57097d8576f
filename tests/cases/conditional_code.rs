//! `#[cfg]` on statements, arms, fields, variants, parameters and elements.

#[cfg_attr(all(), derive(Clone, Copy, PartialEq))]
pub struct Sample {
    #[cfg(any())]
    pub label: String,
    #[cfg(all())]
    pub weight: f32,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Span(#[cfg(false)] f64, u32, #[cfg(true)] u32);

#[derive(Clone, Copy)]
pub enum Quality {
    Low,
    #[cfg(not(all()))]
    Medium,
    High,
}

impl Sample {
    #[cfg(any())]
    fn scaled(&self) -> f32 {
        println!("never compiled");
    }

    #[cfg(not(any()))]
    fn scaled(&self, #[cfg(target_os = "none")] unused: f32, by: f32) -> f32 {
        #[cfg(any())]
        {
            0.0
        }
        #[cfg(not(any()))]
        {
            self.weight * by
        }
    }
}

pub fn run(x: In) -> Out {
    let mut weight = x.a.x;
    #[cfg(any())]
    let weight = 5.0;
    #[cfg(any())]
    println!("{weight}");
    #[cfg(debug_assertions)]
    {
        weight += 1.0;
    }
    #[cfg(not(debug_assertions))]
    if weight > 0.0 {
        weight = 2.0;
    }
    let sample = Sample {
        #[cfg(any())]
        label: String::new(),
        #[cfg(all())]
        weight,
        span: Span(x.u.x, x.u.y),
    };
    let quality = if x.u.z % 2 == 0 { Quality::Low } else { Quality::High };
    let steps = match quality {
        #[cfg(any())]
        _ => 0,
        Quality::Low => 4,
        #[cfg(all())]
        Quality::High => 16,
    };
    let table = [
        #[cfg(any())]
        1,
        2,
        3,
    ];
    Out {
        f: Vec4::splat(sample.scaled(x.a.y)),
        u: uvec4(sample.span.0 ^ sample.span.1 / 2, quality as u32 + steps, table[0], (sample == sample) as u32),
    }
}
