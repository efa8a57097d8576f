//! Jobs that are recorded once and run many times, so that they can be timed.

use super::bindings::Bindings;
use super::device::Gpu;
use super::memory::Buffer;
use super::session::Session;
use super::{compute, draw};
use crate::{Compute, Draw, Result, Stage};

/// Work, with the SPIR-V that does it.
#[derive(Clone, Copy)]
pub enum Job<'a> {
    /// A dispatch.
    Compute(&'a [u32], &'a Compute),
    /// A draw, with its vertex and fragment stages.
    Draw(&'a [u32], &'a [u32], &'a Draw),
}

/// A [`Job`] that the device is ready to run.
pub struct Runnable<'gpu> {
    session: Session<'gpu>,
    bindings: Bindings,
    targets: Vec<Buffer>,
}

impl<'gpu> Runnable<'gpu> {
    pub(super) fn new(gpu: &'gpu Gpu, job: Job) -> Result<Self> {
        let session = Session::begin(gpu)?;
        let (bindings, targets) = match job {
            Job::Compute(shader, job) => {
                (job.check().and_then(|()| compute::record(&session, shader, job))?, Vec::new())
            }
            Job::Draw(vertex, fragment, job) => {
                job.check()?;
                draw::record_with_downloads(&session, &[(Stage::Vertex, vertex), (Stage::Fragment, fragment)], job)?
            }
        };
        session.end()?;
        Ok(Self { session, bindings, targets })
    }

    /// Runs it, and waits for it. That includes uploading its textures and downloading its targets.
    pub fn run(&self) -> Result<()> {
        self.session.run()
    }

    /// The contents of its storage buffers, and then of its targets.
    pub fn results(&self) -> Result<Vec<Vec<u8>>> {
        let targets = self.targets.iter().map(|target| target.read(&self.session));
        self.bindings.read_storage(&self.session)?.into_iter().map(Ok).chain(targets).collect()
    }
}
