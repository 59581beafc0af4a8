package inga;

import inga.ir.Function;
import inga.kernel.Binding;
import inga.kernel.Pipeline;
import inga.kernel.Plan;
import inga.kernel.effect.EffectKernel;
import inga.kernel.effect.Tile;
import inga.runtime.Engine;
import inga.runtime.Executable;
import inga.runtime.Stopped;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.Callable;

/** Compiles and runs the kernels that all copies of one {@link Effect} share. */
final class Painter {
    private record Kernel(Executable executable, Tile tile) implements KernelCache.Kernel {}

    private record Compile(Plan plan, PixelFormat format, Options options)
            implements Callable<Kernel> {
        @Override
        public Kernel call() {
            Pipeline pipeline = options.pipeline();
            Function invocation = EffectKernel.invocation(plan, format.encoding, pipeline);
            Engine engine = options.engine();
            Tile tile = Tile.of(invocation, engine.lanesFor(invocation));
            Function kernel = EffectKernel.kernel(invocation, tile, pipeline);
            return new Kernel(engine.load(kernel, tile.lanes(), options.targetOptions()), tile);
        }
    }

    final Parsed parsed;
    final Options options;
    private final KernelCache<Kernel> kernels;

    Painter(Parsed parsed, Options options) {
        this.parsed = parsed;
        this.options = options;
        kernels = new KernelCache<>(parsed);
    }

    void prepare(Binding.Shader effect, PixelFormat format) {
        kernel(EffectKernel.plan(effect), format);
    }

    void paint(Binding.Shader effect, Target target, PixelFormat format) {
        Plan plan = EffectKernel.plan(effect);
        Kernel kernel = kernel(plan, format);
        Shadertoy.resolve(plan, plan.root(), target.width(), target.height());
        boolean upwards = Uniforms.view(effect.unit().program()) == Texture.View.BOTTOM_FIRST;
        Bands bands = new Bands(target, kernel.tile, upwards);
        MemorySegment[] buffers = plan.buffers();
        buffers[EffectKernel.TARGET] = bands.buffer();
        try {
            kernel.executable.run(buffers, bands.items(), bands.grain(), options.limits(), bands);
        } catch (Stopped stopped) {
            throw new ShaderStoppedException(stopped, parsed.name());
        }
    }

    void close() {
        kernels.close();
    }

    private Kernel kernel(Plan plan, PixelFormat format) {
        return kernels.get(List.of(plan.shape(), format), new Compile(plan, format, options));
    }
}
