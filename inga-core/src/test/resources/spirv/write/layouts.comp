#version 450
layout(local_size_x = 2, local_size_y = 3) in;
struct Item { bool on; vec3 at; mat2x3 turn[2]; };
layout(std140, set = 1, binding = 2, row_major) uniform In { float scale; Item item; } from;
layout(std430, binding = 0) buffer Out { uint count; Item items[]; };
layout(push_constant) uniform Push { layout(offset = 16) vec2 pair; };
shared uint total;

void main() {
    atomicAdd(total, packHalf2x16(pair));
    barrier();
    Item copy = from.item;
    precise float x = from.scale * pair.x + unpackHalf2x16(total).y;
    copy.turn[1] = copy.turn[0] * x + copy.turn[1];
    items[atomicCompSwap(count, 0u, 1u) % items.length()] = copy == items[0] ? items[1] : copy;
}
