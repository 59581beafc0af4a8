#version 450
// Binary search for the event at each queried tick. Event i happens at tick 4 * i + delays[i].
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Delays { uint delays[]; };
layout(binding = 1) readonly buffer Queries { uint queries[]; };
layout(binding = 2) writeonly buffer Found { int found[]; };

int find(uint tick) {
    int low = 0, high = delays.length() - 1;
    while (low <= high) {
        int middle = (low + high) / 2;
        uint at = 4u * uint(middle) + delays[middle];
        if (at == tick) return middle;
        if (at < tick) low = middle + 1;
        else high = middle - 1;
    }
    return -1;
}

void main() {
    found[gl_GlobalInvocationID.x] = find(queries[gl_GlobalInvocationID.x]);
}
