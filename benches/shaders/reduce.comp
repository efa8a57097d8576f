#version 450
layout(local_size_x = 256) in;
layout(set = 0, binding = 0) readonly buffer Values { float values[]; };
layout(set = 0, binding = 1) buffer Sums { float sums[]; };
shared float partial[256];

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint local = gl_LocalInvocationIndex;
    partial[local] = i < values.length() ? values[i] : 0.0;
    barrier();
    for (uint stride = 128u; stride > 0u; stride /= 2u) {
        if (local < stride) {
            partial[local] += partial[local + stride];
        }
        barrier();
    }
    if (local == 0u) {
        sums[gl_WorkGroupID.x] = partial[0];
    }
}
