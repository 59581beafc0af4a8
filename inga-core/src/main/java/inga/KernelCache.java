package inga;

import inga.runtime.Executable;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** The kernels of one shader, by all that their code depends on. */
final class KernelCache<K extends KernelCache.Kernel> {
    /** Beyond this, the kernel that has gone unused for longest is left to the collector. */
    private static final int CAPACITY = 32;

    interface Kernel {
        Executable executable();
    }

    private final Parsed shader;
    private final Map<Object, K> kernels = new LinkedHashMap<>(4, 0.75f, true);

    /** Held while compiling, so that no kernel is made twice and no finished one has to wait. */
    private final Object compiling = new Object();

    private boolean closed;

    KernelCache(Parsed shader) {
        this.shader = shader;
    }

    /** The kernel for a key, compiled now if there is none. */
    K get(Object key, Callable<K> compile) {
        K kernel = find(key);
        if (kernel == null) {
            synchronized (compiling) {
                kernel = find(key);
                if (kernel == null) {
                    kernel = shader.then(compile);
                    add(key, kernel);
                }
            }
        }
        return kernel;
    }

    synchronized void close() {
        closed = true;
        for (K kernel : kernels.values()) {
            kernel.executable().close();
        }
        kernels.clear();
    }

    private synchronized @Nullable K find(Object key) {
        if (closed) {
            throw new IllegalStateException("the shader is closed");
        }
        return kernels.get(key);
    }

    private synchronized void add(Object key, K kernel) {
        kernels.put(key, kernel);
        if (closed) {
            close();
        } else if (kernels.size() > CAPACITY) {
            kernels.remove(kernels.keySet().iterator().next());
        }
    }
}
