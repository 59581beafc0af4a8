#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { int results[]; };

int search(int n, out int turns) {
    turns = 0;
    for (int i = 0; i < 9; i++) {
        for (int j = 0; j < 9; j++) {
            turns++;
            switch ((i + j + n) % 5) {
                case 0: continue;
                case 1: if (j > n) break; turns += 2;
                case 2: if (i * j > 3 * n) return i * 10 + j; break;
                default: if (n == 7) return -2;
            }
            if (j == 6) break;
        }
    }
    return -1;
}

void main() {
    int n = int(gl_LocalInvocationIndex), turns;
    int found = search(n, turns);
    const int squares[4] = int[](0, 1, 4, 9);
    uint high, low;
    umulExtended(0x80000000u, uint(n), high, low);
    results[n] = found * 1000 + turns + squares[n & 3] + int(high) + int(uint(n) / 3u);
}
