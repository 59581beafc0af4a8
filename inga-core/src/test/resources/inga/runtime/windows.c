// Calls a function as Windows would. Gives its result, or -1 if it changed a register that Windows
// preserves and System V does not.

typedef int __attribute__((ms_abi)) function(long, long);
typedef long pair __attribute__((vector_size(16)));

#define VECTORS(each) each(6) each(7) each(8) each(9) each(10) \
                      each(11) each(12) each(13) each(14) each(15)
#define MARK(n) register pair v##n __asm__("xmm" #n) = {n, -n};
#define PIN(n) , "+x"(v##n)
#define CHANGED(n) || v##n[0] != n || v##n[1] != -n

int call(function *target, long first, long second) {
    register long source __asm__("rsi") = -6;
    register long destination __asm__("rdi") = -7;
    VECTORS(MARK)
    __asm__ volatile("" : "+r"(source), "+r"(destination) VECTORS(PIN));
    int result = target(first, second);
    __asm__ volatile("" : "+r"(source), "+r"(destination) VECTORS(PIN));
    return source != -6 || destination != -7 VECTORS(CHANGED) ? -1 : result;
}
