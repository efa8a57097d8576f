//! Arguments that take `impl Into`, and bounds inside an `impl Iterator`.

#[derive(Default)]
struct Sprite {
    depth: f32,
    offset: Option<Vec2>,
}

impl Sprite {
    fn offset(&mut self, offset: impl Into<Option<Vec2>>) -> &mut Self {
        self.offset = offset.into();
        self
    }

    fn sink(&mut self, steps: impl Iterator<Item: Into<f32>>) -> &mut Self {
        self.depth += steps.map(Into::into).sum::<f32>();
        self
    }

    fn place(&self) -> Vec3 {
        self.offset.unwrap_or(Vec2::ONE).extend(self.depth)
    }
}

pub fn run(x: In) -> Out {
    let mut sprite = Sprite::default();
    let first = sprite.offset(x.a.xy()).sink([true, x.b.x > 0.0].into_iter()).place();
    let second = sprite.offset((x.b.y > 0.0).then_some(x.a.zw())).sink(x.b.to_array().into_iter()).place();
    let mut lanes = x.u.to_array();
    let [a, _, _, d] = lanes.each_mut();
    (*a, *d) = (*d..=*a).into_inner();
    Out { f: (first + second * 16.0).extend(0.0), u: UVec4::from_array(lanes) }
}
