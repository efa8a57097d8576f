//! Loads Vulkan, turns the validation layer on and opens a device.

use std::env;
use std::ffi::{CStr, c_void};

use ash::ext::debug_utils;
use ash::{Device, Entry, Instance, vk};

use crate::Result;
use crate::report::{During, complain, install_hint};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
const LAYER_SWITCH: &str = "SHADES_VALIDATION_LAYER";
const DRIVER_PACKAGE: &str = "mesa-vulkan-drivers";

/// A device, with a queue that can both draw and compute.
pub struct Gpu {
    pub device: Device,
    pub queue: vk::Queue,
    pub queue_family: u32,
    pub memory: vk::PhysicalDeviceMemoryProperties,
    properties: vk::PhysicalDeviceProperties,
    // Dropping this would unload the library.
    _loader: Entry,
}

struct Adapter {
    handle: vk::PhysicalDevice,
    properties: vk::PhysicalDeviceProperties,
    queue_family: u32,
}

impl Gpu {
    pub fn open() -> Result<Self> {
        let loader =
            unsafe { Entry::load() }.during("loading Vulkan").map_err(|error| install_hint(error, "libvulkan1"))?;
        let instance = if env::var_os(LAYER_SWITCH).is_some_and(|value| value == "off") {
            create_instance(&loader, vk::InstanceCreateInfo::default())?
        } else {
            create_validated_instance(&loader)?
        };
        let adapter = best_adapter(&instance).map_err(|error| install_hint(error, DRIVER_PACKAGE))?;
        let device = create_device(&instance, &adapter)?;
        Ok(Self {
            queue: unsafe { device.get_device_queue(adapter.queue_family, 0) },
            queue_family: adapter.queue_family,
            memory: unsafe { instance.get_physical_device_memory_properties(adapter.handle) },
            properties: adapter.properties,
            device,
            _loader: loader,
        })
    }

    pub fn is_software(&self) -> bool {
        self.properties.device_type == vk::PhysicalDeviceType::CPU
    }

    pub fn name(&self) -> String {
        let name = self.properties.device_name_as_c_str().unwrap_or_default();
        let minor = vk::api_version_minor(self.properties.api_version);
        format!("{}, Vulkan 1.{minor}", name.to_string_lossy())
    }
}

fn create_instance(loader: &Entry, info: vk::InstanceCreateInfo) -> Result<Instance> {
    let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
    unsafe { loader.create_instance(&info.application_info(&application), None) }
        .during("vkCreateInstance")
        .map_err(|error| install_hint(error, DRIVER_PACKAGE))
}

fn create_validated_instance(loader: &Entry) -> Result<Instance> {
    let present = unsafe { loader.enumerate_instance_layer_properties() }.during("listing layers")?;
    if !present.iter().any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER)) {
        let problem = format!("no Vulkan validation layer ({LAYER_SWITCH}=off does without it)");
        return Err(install_hint(problem, "vulkan-validationlayers"));
    }
    let (layers, extensions) = ([VALIDATION_LAYER.as_ptr()], [debug_utils::NAME.as_ptr()]);
    let info = vk::InstanceCreateInfo::default().enabled_layer_names(&layers).enabled_extension_names(&extensions);
    let instance = create_instance(loader, info)?;

    let messenger = vk::DebugUtilsMessengerCreateInfoEXT::default()
        .message_severity(vk::DebugUtilsMessageSeverityFlagsEXT::ERROR)
        .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
        .pfn_user_callback(Some(on_validation_error));
    let debug = debug_utils::Instance::new(loader, &instance);
    unsafe { debug.create_debug_utils_messenger(&messenger, None) }.during("adding a messenger")?;
    Ok(instance)
}

unsafe extern "system" fn on_validation_error(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    let message = unsafe { (*data).message_as_c_str() }.unwrap_or_default();
    complain(&message.to_string_lossy());
    // The layer then withholds the call. Invalid SPIR-V could crash the driver, and every test.
    vk::TRUE
}

fn best_adapter(instance: &Instance) -> Result<Adapter> {
    let describe = |handle| {
        let needed = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let families = unsafe { instance.get_physical_device_queue_family_properties(handle) };
        let queue_family = families.iter().position(|it| it.queue_flags.contains(needed))? as u32;
        let properties = unsafe { instance.get_physical_device_properties(handle) };
        Some(Adapter { handle, properties, queue_family })
    };
    let rank = |adapter: &Adapter| match adapter.properties.device_type {
        vk::PhysicalDeviceType::DISCRETE_GPU => 0,
        vk::PhysicalDeviceType::CPU => 2,
        _ => 1,
    };
    let handles = unsafe { instance.enumerate_physical_devices() }.during("listing devices")?;
    let best = handles.into_iter().filter_map(describe).min_by_key(rank);
    best.ok_or_else(|| "no Vulkan device can both draw and compute".to_owned())
}

/// Enables few features, so that the layer objects when a shader asks for an exotic one.
fn create_device(instance: &Instance, adapter: &Adapter) -> Result<Device> {
    let supported = unsafe { instance.get_physical_device_features(adapter.handle) };
    let features = vk::PhysicalDeviceFeatures {
        fragment_stores_and_atomics: supported.fragment_stores_and_atomics,
        vertex_pipeline_stores_and_atomics: supported.vertex_pipeline_stores_and_atomics,
        sample_rate_shading: supported.sample_rate_shading,
        shader_clip_distance: supported.shader_clip_distance,
        shader_cull_distance: supported.shader_cull_distance,
        tessellation_shader: supported.tessellation_shader,
        geometry_shader: supported.geometry_shader,
        shader_tessellation_and_geometry_point_size: supported.shader_tessellation_and_geometry_point_size,
        multi_viewport: supported.multi_viewport,
        dual_src_blend: supported.dual_src_blend,
        image_cube_array: supported.image_cube_array,
        shader_storage_image_extended_formats: supported.shader_storage_image_extended_formats,
        large_points: supported.large_points,
        ..Default::default()
    };
    // SPIR-V 1.6 deprecates `OpKill` in favour of these, which every 1.3 device has.
    let mut discards = vk::PhysicalDeviceVulkan13Features::default()
        .shader_terminate_invocation(true)
        .shader_demote_to_helper_invocation(true);
    let mut draws = vk::PhysicalDeviceShaderDrawParametersFeatures::default().shader_draw_parameters(true);
    let offered =
        unsafe { instance.enumerate_device_extension_properties(adapter.handle) }.during("listing extensions")?;
    let is_offered = |name: &&CStr| offered.iter().any(|it| it.extension_name_as_c_str() == Ok(*name));
    let wanted = [ash::ext::shader_viewport_index_layer::NAME];
    let extensions: Vec<_> = wanted.into_iter().filter(is_offered).map(CStr::as_ptr).collect();
    let queues =
        [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
    let mut info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_features(&features);
    info = info.enabled_extension_names(&extensions).push_next(&mut draws);
    if adapter.properties.api_version >= vk::API_VERSION_1_3 {
        info = info.push_next(&mut discards);
    }
    unsafe { instance.create_device(adapter.handle, &info, None) }.during("vkCreateDevice")
}
