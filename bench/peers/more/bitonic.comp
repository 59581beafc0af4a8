#version 450
// Sorts each block of 512 keys with a bitonic network in shared memory.
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Keys { uint keys[]; };
layout(binding = 1) writeonly buffer Sorted { uint sorted[]; };
shared uint block[512];

void main() {
    uint t = gl_LocalInvocationID.x;
    uint base = gl_WorkGroupID.x * 512u;
    block[t] = keys[base + t];
    block[t + 256u] = keys[base + t + 256u];
    for (uint size = 2u; size <= 512u; size <<= 1) {
        for (uint stride = size >> 1; stride > 0u; stride >>= 1) {
            barrier();
            uint low = 2u * t - (t & (stride - 1u));
            uint a = block[low], b = block[low + stride];
            bool ascending = (low & size) == 0u;
            if ((a > b) == ascending) {
                block[low] = b;
                block[low + stride] = a;
            }
        }
    }
    barrier();
    sorted[base + t] = block[t];
    sorted[base + t + 256u] = block[t + 256u];
}
