package inga;

import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Program;
import inga.ir.text.Printer;
import inga.kernel.Binding;
import inga.kernel.Pipeline;
import inga.kernel.Plan;
import inga.kernel.StageKernel;
import inga.kernel.Unit;
import inga.kernel.compute.ComputeKernel;
import inga.kernel.compute.Ports;
import inga.kernel.effect.EffectKernel;
import inga.kernel.effect.Encoding;
import inga.kernel.effect.Tile;
import inga.machine.CpuTarget;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.Type;

import java.util.Collections;
import java.util.Set;
import java.util.concurrent.Callable;

/** Compiles a shader to text, with stand-ins for whatever would be bound to it. */
record Listing(Program program, Options options, boolean assembly) implements Callable<String> {
    static Shaders.Text of(ShaderSource source, Options options, boolean assembly) {
        Parsed parsed = Parsed.of(source, options);
        String text = parsed.then(new Listing(parsed.program(), options, assembly));
        return new Shaders.Text(text, parsed.diagnostics());
    }

    @Override
    public String call() {
        Stage stage = Stage.of(program);
        if (!assembly && !options.pipeline().optimizes()) {
            return Printer.print(program);
        }
        return switch (stage) {
            case FRAGMENT -> drawsAlone() ? effect() : overBuffers();
            case SHADER, COLOR_FILTER, BLENDER -> effect();
            case COMPUTE -> compute();
            case VERTEX -> overBuffers();
        };
    }

    /** Whether a fragment shader reads no varying, and writes no more than a picture holds. */
    private boolean drawsAlone() {
        int colors = 0;
        for (Global global : program.globals()) {
            if (global.space == Global.Space.INPUT && global.builtin == null) {
                return false;
            }
            if (global.space == Global.Space.OUTPUT) {
                Type type = global.type instanceof ArrayType array ? array.element() : global.type;
                if (global.builtin != null || global.location > 0 || !type.scalar().isFloat()) {
                    return false;
                }
                colors += global.type instanceof ArrayType all ? all.length() : 1;
            }
        }
        return colors <= 1;
    }

    private String overBuffers() {
        Pipeline pipeline = options.pipeline();
        Function invocation = StageKernel.invocation(StageKernel.plan(withStandIns()), pipeline);
        if (!assembly) {
            return Printer.print(invocation);
        }
        int lanes = target().lanesFor(invocation);
        return assemble(StageKernel.kernel(invocation, lanes, pipeline), lanes);
    }

    private String effect() {
        Pipeline pipeline = options.pipeline();
        Function invocation =
                EffectKernel.invocation(
                        EffectKernel.plan(withStandIns()), Encoding.RGBA_BYTES, pipeline);
        if (!assembly) {
            return Printer.print(invocation);
        }
        Tile tile = Tile.of(invocation, target().lanesFor(invocation));
        return assemble(EffectKernel.kernel(invocation, tile, pipeline), tile.lanes());
    }

    private String compute() {
        Ports ports = new Ports(program);
        Plan plan = ComputeKernel.plan(withStandIns(), ports);
        ComputeKernel code = new ComputeKernel(plan, ports, false, options.pipeline());
        if (!assembly) {
            return Printer.print(code.invocation());
        }
        ComputeKernel.Wrapped wrapped = code.wrap(target().lanesFor(code.invocation()));
        return assemble(wrapped.kernel(), wrapped.lanes());
    }

    private String assemble(Function kernel, int lanes) {
        return target().compile(kernel, lanes, Set.of(CpuTarget.Option.LISTING)).listing();
    }

    private CpuTarget target() {
        return options.backend().engine().target();
    }

    private Binding.Shader withStandIns() {
        Unit unit = new Unit(program);
        Binding image = Texture.of(new int[1], 1, 1).binding(Uniforms.view(program));
        Binding[] handles = new Binding[unit.handles().size()];
        for (int i = 0; i < handles.length; i++) {
            OpaqueType type = unit.handles().get(i).type();
            boolean takesColors = type.isChild() && type.kind() != OpaqueType.Kind.SHADER;
            handles[i] = takesColors ? new Binding.Solid(new float[4]) : image;
        }
        return new Binding.Shader(
                unit,
                unit.initialValues(),
                handles,
                Collections.nCopies(Stage.of(program).inputs(), image));
    }
}
