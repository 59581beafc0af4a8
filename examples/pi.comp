#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
// Estimates pi by throwing darts at a quarter circle: it is 4 * hits / darts.
layout(local_size_x = 256) in;
layout(std430, binding = 0) buffer Score { uint darts, hits; };

const uint THROWS = 1024u;
shared uint groupHits;

// The next number from 0 to 1: a counter, scrambled.
float random(inout uint state) {
    uint bits = state += 0x9E3779B9u;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return float(bits >> 8) / 16777216.0;
}

void main() {
    if (gl_LocalInvocationIndex == 0u) groupHits = 0u;
    barrier();

    uint state = gl_GlobalInvocationID.x * 2u * THROWS * 0x9E3779B9u, mine = 0u;
    for (uint i = 0u; i < THROWS; i++) {
        vec2 dart = vec2(random(state), random(state));
        mine += uint(dot(dart, dart) < 1.0);
    }

    // Adding up in three steps keeps the threads from fighting over the buffer.
    uint ours = subgroupAdd(mine);
    if (subgroupElect()) atomicAdd(groupHits, ours);
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        atomicAdd(darts, gl_WorkGroupSize.x * THROWS);
        atomicAdd(hits, groupHits);
    }
}
