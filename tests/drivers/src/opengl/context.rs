//! Creates a context with no window, through EGL.

use std::ffi::{CStr, c_char, c_void};
use std::{mem, ptr};

use glow::HasContext;
use khronos_egl as egl;

use super::Profile;
use crate::Result;
use crate::report::{During, complain, install_hint};

type Egl = egl::DynamicInstance<egl::EGL1_5>;

const PLATFORM_DEVICE: egl::Enum = 0x313F;
const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

pub struct Context {
    pub gl: glow::Context,
    pub profile: Profile,
    native: NativeContext,
}

// EGL lets a context move between threads while it is current on none, and a session releases it.
unsafe impl Send for Context {}

/// Keeps a context current on this thread.
pub struct Current<'a>(&'a NativeContext);

struct NativeContext {
    egl: Egl,
    api: egl::Enum,
    display: egl::Display,
    handle: egl::Context,
}

impl Context {
    pub fn open(profile: Profile) -> Result<Self> {
        let native = NativeContext::open(profile)
            .map_err(|error| install_hint(error, "libegl1, libegl-mesa0 and libgl1-mesa-dri"))?;
        let current = native.make_current()?;
        let address = |name: &str| native.egl.get_proc_address(name).map_or(ptr::null(), |it| it as _);
        let mut gl = unsafe { glow::Context::from_loader_function(address) };
        if gl.supports_debug() {
            explain_errors(&mut gl);
        }
        drop(current);
        Ok(Self { gl, profile, native })
    }

    pub fn make_current(&self) -> Result<Current<'_>> {
        self.native.make_current()
    }
}

impl Drop for Current<'_> {
    fn drop(&mut self) {
        let released = self.0.egl.make_current(self.0.display, None, None, None);
        if let Err(error) = released.during("releasing the context") {
            complain(&error);
        }
    }
}

impl NativeContext {
    fn open(profile: Profile) -> Result<Self> {
        let egl = unsafe { Egl::load_required() }.during("loading EGL")?;
        let api = match profile {
            Profile::Core => egl::OPENGL_API,
            Profile::Es => egl::OPENGL_ES_API,
        };
        egl.bind_api(api).during("eglBindAPI")?;
        let devices = devices_hardware_first(&egl).into_iter().map(|device| (PLATFORM_DEVICE, device));
        let mut failures = Vec::new();
        for (platform, native) in devices.chain([(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY)]) {
            let created = unsafe { egl.get_platform_display(platform, native, &[egl::ATTRIB_NONE]) }
                .during("eglGetPlatformDisplay")
                .and_then(|display| Ok((display, create_context(&egl, display, profile)?)));
            match created {
                Ok((display, handle)) => {
                    return Ok(Self { egl, api, display, handle });
                }
                Err(failure) => failures.push(failure),
            }
        }
        Err(format!("no EGL display offers OpenGL {profile:?} ({})", failures.join("; ")))
    }

    fn make_current(&self) -> Result<Current<'_>> {
        // The bound API is per thread, and decides which context a release lets go of.
        self.egl.bind_api(self.api).during("eglBindAPI")?;
        self.egl.make_current(self.display, None, None, Some(self.handle)).during("eglMakeCurrent")?;
        Ok(Current(self))
    }
}

fn create_context(egl: &Egl, display: egl::Display, profile: Profile) -> Result<egl::Context> {
    let (renderable, [major, minor], extra): (_, _, &[_]) = match profile {
        Profile::Core => {
            (egl::OPENGL_BIT, [4, 5], &[egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_CORE_PROFILE_BIT])
        }
        Profile::Es => (egl::OPENGL_ES3_BIT, [3, 1], &[]),
    };
    egl.initialize(display).during("eglInitialize")?;
    let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, renderable, egl::NONE];
    let config = egl.choose_first_config(display, &wanted).during("eglChooseConfig")?;
    let config = config.ok_or("no suitable config")?;
    let create = |minor| {
        let version = [egl::CONTEXT_MAJOR_VERSION, major, egl::CONTEXT_MINOR_VERSION, minor];
        egl.create_context(display, config, None, &[&version, extra, &[egl::NONE]].concat())
    };
    // Some drivers give exactly the version asked for, so ask for the newest first.
    create(minor + 1).or_else(|_| create(minor)).during("eglCreateContext")
}

/// Empty where EGL cannot list its devices.
fn devices_hardware_first(egl: &Egl) -> Vec<*mut c_void> {
    type QueryDevices = unsafe extern "system" fn(i32, *mut *mut c_void, *mut i32) -> egl::Boolean;
    type QueryString = unsafe extern "system" fn(*mut c_void, i32) -> *const c_char;

    let (Some(query_devices), Some(query_string)) =
        (egl.get_proc_address("eglQueryDevicesEXT"), egl.get_proc_address("eglQueryDeviceStringEXT"))
    else {
        return Vec::new();
    };
    let query_devices: QueryDevices = unsafe { mem::transmute(query_devices) };
    let query_string: QueryString = unsafe { mem::transmute(query_string) };

    let mut devices = vec![ptr::null_mut(); 32];
    let mut count = 0;
    unsafe { query_devices(devices.len() as i32, devices.as_mut_ptr(), &mut count) };
    devices.truncate(count as usize);
    let is_software = |&device: &*mut c_void| {
        let extensions = unsafe { query_string(device, egl::EXTENSIONS) };
        !extensions.is_null()
            && unsafe { CStr::from_ptr(extensions) }.to_string_lossy().contains("EGL_MESA_device_software")
    };
    devices.sort_by_key(is_software);
    devices
}

/// Adds the driver's words to the bare codes of `glGetError`.
fn explain_errors(gl: &mut glow::Context) {
    unsafe {
        gl.enable(glow::DEBUG_OUTPUT);
        gl.enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
        gl.debug_message_callback(|source, kind, _, _, message| {
            if source == glow::DEBUG_SOURCE_API && kind == glow::DEBUG_TYPE_ERROR {
                complain(message);
            }
        });
    }
}
