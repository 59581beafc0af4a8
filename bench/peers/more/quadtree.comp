#version 450
// Sums the leaves of a quadtree that touch a disc, walking it with a stack. The children of node n
// are 4n + 1 to 4n + 4, and a node whose weight is a multiple of 8 has none.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Weights { uint weights[]; };
layout(binding = 1) readonly buffer Centres { uvec2 centres[]; };
layout(binding = 2) writeonly buffer Sums { uint sums[]; };
const int WORLD = 4096, LEAF = 32, RADIUS = 60;

struct Cell { uint node; ivec2 corner; int size; };

bool touches(Cell cell, ivec2 centre) {
    ivec2 d = clamp(centre, cell.corner, cell.corner + cell.size) - centre;
    return d.x * d.x + d.y * d.y <= RADIUS * RADIUS;
}

void main() {
    ivec2 centre = ivec2(centres[gl_GlobalInvocationID.x]);
    Cell stack[24];
    int top = 0;
    stack[top++] = Cell(0u, ivec2(0), WORLD);
    uint sum = 0u;
    while (top > 0) {
        Cell cell = stack[--top];
        uint weight = weights[cell.node];
        if (cell.size == LEAF || (cell.node > 0u && weight % 8u == 0u)) {
            sum += weight;
            continue;
        }
        int size = cell.size / 2;
        for (int i = 0; i < 4; i++) {
            Cell child = Cell(4u * cell.node + 1u + uint(i), cell.corner + size * ivec2(i & 1, i >> 1), size);
            if (touches(child, centre)) stack[top++] = child;
        }
    }
    sums[gl_GlobalInvocationID.x] = sum;
}
