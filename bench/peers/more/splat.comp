#version 450
// Draws a point cloud with atomicMax on a buffer: depth in the high bits, so the nearest point wins.
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Points { uvec2 points[]; };
layout(binding = 1) buffer Frame { uint frame[]; };
const ivec2 SIZE = ivec2(640, 360);

void main() {
    uvec2 point = points[gl_GlobalInvocationID.x];
    ivec3 p = ivec3(point.x & 1023u, point.x >> 10 & 1023u, point.x >> 20 & 1023u) - 512;
    ivec2 pixel = SIZE / 2 + (ivec2(3 * p.x + p.z, 2 * p.y - p.z) >> 2);
    if (any(lessThan(pixel, ivec2(0))) || any(greaterThanEqual(pixel, SIZE))) return;
    atomicMax(frame[pixel.y * SIZE.x + pixel.x], uint(p.z + 512) << 22 | point.y >> 10);
}
