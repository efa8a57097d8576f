use shades_core::prelude::*;

#[shader]
mod scene {
    use shades_core::prelude::*;

    pub struct Ray(pub Vec3);

    impl std::ops::Deref for Ray {
        type Target = Vec3;

        fn deref(&self) -> &Vec3 {
            &self.0
        }
    }
}

impl scene::Ray {
    fn length(&self) -> f32 {
        f32::MAX
    }
}

#[shader]
fn reach(ray: scene::Ray) -> f32 {
    ray.length()
}

fn main() {}
