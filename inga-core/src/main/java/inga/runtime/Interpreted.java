package inga.runtime;

import inga.interp.Interpreter;
import inga.ir.Function;

import java.util.ArrayDeque;
import java.util.Deque;

/** A kernel that the interpreter runs. */
final class Interpreted extends Executable {
    private final Interpreter interpreter;
    private final Deque<Registers> spare = new ArrayDeque<>();

    private final class Registers implements Entry {
        private final inga.interp.Worker state = interpreter.newWorker();

        @Override
        public void call(Worker worker) {
            int loop = state.run(worker.arguments(), worker.buffers());
            if (loop != 0) {
                throw new Stopped(interpreter.loops().get(loop - 1), false);
            }
        }

        @Override
        public void stop() {
            state.setStopped(true);
        }

        @Override
        public void leave() {
            state.setStopped(false);
            synchronized (spare) {
                spare.push(this);
            }
        }
    }

    Interpreted(Function kernel, int lanes) {
        super(kernel);
        interpreter = new Interpreter(kernel, lanes);
    }

    @Override
    long frameBytes() {
        return 0;
    }

    @Override
    Entry entry() {
        synchronized (spare) {
            if (!spare.isEmpty()) {
                return spare.pop();
            }
        }
        return new Registers();
    }

    @Override
    void free() {
        synchronized (spare) {
            spare.clear();
        }
    }
}
