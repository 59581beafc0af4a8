#version 450
// Transposes a matrix through tiles in shared memory, padded as on a GPU.
layout(local_size_x = 32, local_size_y = 8) in;
layout(binding = 0) readonly buffer Source { float source[]; };
layout(binding = 1) writeonly buffer Result { float result[]; };
const uint WIDTH = 2080u, HEIGHT = 1056u, TILE = 32u;
shared float tile[TILE][TILE + 1u];

void main() {
    uvec2 local = gl_LocalInvocationID.xy;
    uvec2 from = gl_WorkGroupID.xy * TILE + local;
    for (uint j = 0u; j < TILE; j += 8u) {
        tile[local.y + j][local.x] = source[(from.y + j) * WIDTH + from.x];
    }
    barrier();
    uvec2 to = gl_WorkGroupID.yx * TILE + local;
    for (uint j = 0u; j < TILE; j += 8u) {
        result[(to.y + j) * HEIGHT + to.x] = tile[local.x][local.y + j];
    }
}
