#version 450
// Next to no work, so that running one workgroup shows what a dispatch itself costs.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Counters { uint counters[]; };

void main() {
    counters[gl_GlobalInvocationID.x] += 1u;
}
