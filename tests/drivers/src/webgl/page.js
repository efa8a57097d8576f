// Defines `run`, which takes the jobs that mod.rs describes. The script's value is the driver's name.

const gl = document.createElement("canvas").getContext("webgl2");
if (!gl) throw new Error("the browser has no WebGL 2");
for (const name of gl.getSupportedExtensions()) gl.getExtension(name);
const clipping = gl.getExtension("WEBGL_clip_cull_distance");

// What deletes the objects of the current job.
const cleanup = [];

function create(kind, ...args) {
    const object = gl["create" + kind](...args);
    cleanup.push(() => gl["delete" + kind](object));
    return object;
}

function view(words, Type) {
    return new Type(new Uint32Array(words).buffer);
}

function buffer(target, words) {
    const object = create("Buffer");
    gl.bindBuffer(target, object);
    gl.bufferData(target, new Uint32Array(words), gl.STATIC_DRAW);
    return object;
}

function link(vertex, fragment) {
    const program = create("Program");
    for (const [kind, source] of [["VERTEX_SHADER", vertex], ["FRAGMENT_SHADER", fragment]]) {
        const shader = create("Shader", gl[kind]);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${kind}: ${gl.getShaderInfoLog(shader)}`);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`linking: ${gl.getProgramInfoLog(program)}`);
    return program;
}

const texelLayouts = {
    [gl.RGBA32F]: [gl.RGBA, gl.FLOAT, Float32Array],
    [gl.RGBA32I]: [gl.RGBA_INTEGER, gl.INT, Int32Array],
    [gl.RGBA32UI]: [gl.RGBA_INTEGER, gl.UNSIGNED_INT, Uint32Array],
    [gl.DEPTH_COMPONENT32F]: [gl.DEPTH_COMPONENT, gl.FLOAT, Float32Array],
};

function upload({ shape, format, levels }) {
    const target = { D2: gl.TEXTURE_2D, D2Array: gl.TEXTURE_2D_ARRAY, D3: gl.TEXTURE_3D, Cube: gl.TEXTURE_CUBE_MAP }[shape];
    const [layout, scalar, Type] = texelLayouts[format];
    gl.bindTexture(target, create("Texture"));
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, levels.length - 1);
    levels.forEach(([[width, height, slices], words], level) => {
        const texels = view(words, Type);
        if (shape == "D2Array" || shape == "D3") {
            return gl.texImage3D(target, level, format, width, height, slices, 0, layout, scalar, texels);
        }
        for (let face = 0; face < slices; face++) {
            const own = shape == "Cube" ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : target;
            gl.texImage2D(own, level, format, width, height, 0, layout, scalar, texels, (face * texels.length) / slices);
        }
    });
}

function sampler({ filter, wrap, compare }) {
    const object = create("Sampler");
    const set = (name, value) => gl.samplerParameteri(object, gl["TEXTURE_" + name], gl[value]);
    set("MAG_FILTER", filter == "Linear" ? "LINEAR" : "NEAREST");
    set("MIN_FILTER", filter == "Linear" ? "LINEAR_MIPMAP_LINEAR" : "NEAREST_MIPMAP_NEAREST");
    for (const axis of "STR") set("WRAP_" + axis, { Repeat: "REPEAT", Clamp: "CLAMP_TO_EDGE", Mirror: "MIRRORED_REPEAT" }[wrap]);
    set("COMPARE_MODE", compare ? "COMPARE_REF_TO_TEXTURE" : "NONE");
    set("COMPARE_FUNC", compare == "Greater" ? "GREATER" : "LEQUAL");
    return object;
}

// By the kind of resource. A block or texture that the browser has dropped as unused is passed over.
const binders = {
    block(program, { name, slot, words }) {
        const index = gl.getUniformBlockIndex(program, name);
        if (index != gl.INVALID_INDEX) gl.uniformBlockBinding(program, index, slot);
        gl.bindBufferBase(gl.UNIFORM_BUFFER, slot, buffer(gl.UNIFORM_BUFFER, words));
    },
    texture(program, texture) {
        gl.uniform1i(gl.getUniformLocation(program, texture.name), texture.slot);
        gl.activeTexture(gl.TEXTURE0 + texture.slot);
        upload(texture);
        gl.bindSampler(texture.slot, sampler(texture));
    },
    uniform(program, { name, lanes, columns, suffix, words }) {
        const location = gl.getUniformLocation(program, name);
        if (!location) throw new Error(`no uniform is ${name}`);
        const numbers = view(words, { f: Float32Array, i: Int32Array, ui: Uint32Array }[suffix]);
        if (columns > 1) gl[`uniformMatrix${columns}fv`](location, false, numbers);
        else gl[`uniform${lanes}${suffix}v`](location, numbers);
    },
};

function bindVertices({ words, stride, divisor, attributes }) {
    buffer(gl.ARRAY_BUFFER, words);
    for (const [location, offset, scalar, lanes] of attributes) {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribDivisor(location, divisor);
        if (scalar == "F32") gl.vertexAttribPointer(location, lanes, gl.FLOAT, false, stride, offset);
        else gl.vertexAttribIPointer(location, lanes, scalar == "I32" ? gl.INT : gl.UNSIGNED_INT, stride, offset);
    }
}

function bindTargets({ targets, width, height }) {
    const attach = (point, format) => {
        const storage = create("Renderbuffer");
        gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
        gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, storage);
    };
    gl.bindFramebuffer(gl.FRAMEBUFFER, create("Framebuffer"));
    targets.forEach(({ isFloat }, index) => attach(gl.COLOR_ATTACHMENT0 + index, isFloat ? gl.RGBA32F : gl.RGBA32UI));
    attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F);
    gl.drawBuffers(targets.map((_, index) => gl.COLOR_ATTACHMENT0 + index));
    targets.forEach(({ isFloat, clear }, index) =>
        isFloat ? gl.clearBufferfv(gl.COLOR, index, view(clear, Float32Array)) : gl.clearBufferuiv(gl.COLOR, index, clear));
    gl.clearBufferfv(gl.DEPTH, 0, [1]);
    gl.viewport(0, 0, width, height);
}

function read({ targets, width, height }) {
    return targets.map(({ isFloat }, index) => {
        const [layout, scalar, Type] = texelLayouts[isFloat ? gl.RGBA32F : gl.RGBA32UI];
        const words = new Uint32Array(4 * width * height);
        gl.readBuffer(gl.COLOR_ATTACHMENT0 + index);
        gl.readPixels(0, 0, width, height, layout, scalar, new Type(words.buffer));
        return Array.from({ length: width * height }, (_, pixel) => [...words.subarray(4 * pixel, 4 * pixel + 4)]);
    });
}

function draw(program, fragment, job) {
    const turn = (state, isOn) => (isOn ? gl.enable(state) : gl.disable(state));
    gl.useProgram(program);
    for (const resource of job.resources) binders[resource.kind](program, resource);
    gl.bindVertexArray(create("VertexArray"));
    job.vertices.forEach(bindVertices);
    bindTargets(job);
    // WebGL refuses to draw to a target for which the shader has no output.
    const hasOutput = (index) => new RegExp(`location ?= ?${index}\\) ?out `).test(fragment);
    gl.drawBuffers(job.targets.map((_, index) => (hasOutput(index) ? gl.COLOR_ATTACHMENT0 + index : gl.NONE)));
    turn(gl.DEPTH_TEST, job.depthTest);
    for (let plane = 0; plane < 8; plane++) turn(clipping.CLIP_DISTANCE0_WEBGL + plane, plane < job.clipDistances);
    const mode = gl[job.topology.toUpperCase()];
    if (job.indices) {
        buffer(gl.ELEMENT_ARRAY_BUFFER, job.indices);
        gl.drawElementsInstanced(mode, job.count, gl.UNSIGNED_INT, 0, job.instances);
    } else {
        gl.drawArraysInstanced(mode, job.first, job.count, job.instances);
    }
    return read(job);
}

function run(vertex, fragment, job) {
    try {
        const program = link(vertex, fragment);
        const targets = job && draw(program, fragment, job);
        const error = gl.getError();
        if (error != gl.NO_ERROR) throw new Error(`WebGL error 0x${error.toString(16)}`);
        return targets;
    } finally {
        for (const remove of cleanup.splice(0)) remove();
        while (gl.getError() != gl.NO_ERROR);
    }
}

`${gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL)}, ${gl.getParameter(gl.VERSION)}`;
