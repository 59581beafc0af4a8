#version 450
// A 5x5 median filter, by insertion sort of a local array.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) readonly buffer Source { float source[]; };
layout(binding = 1) writeonly buffer Result { float result[]; };
const ivec2 SIZE = ivec2(256, 192);

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    float window[25];
    int count = 0;
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            ivec2 p = clamp(at + ivec2(dx, dy), ivec2(0), SIZE - 1);
            float value = source[p.y * SIZE.x + p.x];
            int j = count++;
            while (j > 0 && window[j - 1] > value) {
                window[j] = window[j - 1];
                j--;
            }
            window[j] = value;
        }
    }
    result[at.y * SIZE.x + at.x] = window[12];
}
