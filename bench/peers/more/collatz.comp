#version 450
// The length of each number's Collatz sequence, or 0 where it would overflow.
layout(local_size_x = 64) in;
layout(binding = 0) writeonly buffer Steps { uint steps[]; };

uint collatz(uint n) {
    uint count = 0u;
    while (n > 1u) {
        if (n % 2u == 0u) {
            n /= 2u;
        } else {
            if (n >= 0x55555555u) return 0u;
            n = 3u * n + 1u;
        }
        count++;
    }
    return count;
}

void main() {
    steps[gl_GlobalInvocationID.x] = collatz(gl_GlobalInvocationID.x + 1u);
}
