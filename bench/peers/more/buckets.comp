#version 450
// Counts and sums records by key, with atomicAdd on a table too large for shared memory.
// Each workgroup clears and fills a table of its own.
layout(local_size_x = 256) in;
struct Bucket { uint count; uint total; };
layout(binding = 0) readonly buffer Records { uint records[]; };
layout(binding = 1) coherent buffer Tables { Bucket buckets[]; };
const uint BUCKETS = 8192u, RECORDS = 32768u;

void main() {
    uint table = gl_WorkGroupID.x * BUCKETS;
    for (uint i = gl_LocalInvocationIndex; i < BUCKETS; i += gl_WorkGroupSize.x) {
        buckets[table + i] = Bucket(0u, 0u);
    }
    memoryBarrierBuffer();
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < RECORDS; i += gl_WorkGroupSize.x) {
        uint record = records[gl_WorkGroupID.x * RECORDS + i];
        uint slot = table + (record >> 8) % BUCKETS;
        atomicAdd(buckets[slot].count, 1u);
        atomicAdd(buckets[slot].total, record & 255u);
    }
}
