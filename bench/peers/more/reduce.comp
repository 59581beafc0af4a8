#version 450
// The sum and the largest of each block of 512 values, by a tree in shared memory.
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Values { float values[]; };
layout(binding = 1) writeonly buffer Results { vec2 results[]; };
shared float sums[256];
shared float peaks[256];

void main() {
    uint t = gl_LocalInvocationID.x;
    uint i = gl_WorkGroupID.x * 512u + t;
    float a = values[i], b = values[i + 256u];
    sums[t] = a + b;
    peaks[t] = max(a, b);
    barrier();
    for (uint stride = 128u; stride > 0u; stride >>= 1) {
        if (t < stride) {
            sums[t] += sums[t + stride];
            peaks[t] = max(peaks[t], peaks[t + stride]);
        }
        barrier();
    }
    if (t == 0u) results[gl_WorkGroupID.x] = vec2(sums[0], peaks[0]);
}
