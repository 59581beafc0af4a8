#version 450
// A sparse matrix times a vector. Each row has room for 32 entries, and uses from 0 to 32 of them.
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Lengths { uint lengths[]; };
layout(binding = 1) readonly buffer Columns { uint columns[]; };
layout(binding = 2) readonly buffer Values { float values[]; };
layout(binding = 3) readonly buffer X { float x[]; };
layout(binding = 4) writeonly buffer Y { float y[]; };

void main() {
    uint row = gl_GlobalInvocationID.x;
    if (row >= uint(lengths.length())) return;
    uint begin = row * 32u, end = begin + lengths[row];
    float sum = 0.0;
    for (uint k = begin; k < end; k++) {
        sum += values[k] * x[columns[k]];
    }
    y[row] = sum;
}
