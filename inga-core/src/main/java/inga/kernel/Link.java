package inga.kernel;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Global;
import inga.ir.Inst;
import inga.ir.Lookup;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Value;
import inga.kernel.texture.Lookups;
import inga.source.Refusal;
import inga.types.OpaqueType;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Copies one shader of a tree, with its children, textures and discards expanded. */
final class Link extends Splice {
    private final Linker linker;
    private final Plan.Node node;
    private final Unit unit;
    private final Map<Global, Value> pointers;
    private final SoleWrites soleWrites;

    /** Which of a global's handles a value is, or starts at. */
    private record Choice(Global global, Value number) {}

    Link(Linker linker, Plan.Node node, Map<Global, Value> pointers, Builder builder) {
        super(node.unit().inlined(), builder);
        this.linker = linker;
        this.node = node;
        this.pointers = pointers;
        unit = node.unit();
        soleWrites = new SoleWrites(source);
    }

    @Override
    protected void visit(Inst inst) {
        if (inst.op() != Op.DISCARD && inst.op() != Op.DEMOTE) {
            super.visit(inst);
            return;
        }
        b.op(Op.WRITE, SpecialType.VOID, linker.discard().dropped(), Constant.TRUE);
        if (inst.op() == Op.DISCARD) {
            b.exit(linker.discard().end(), List.of());
        }
    }

    @Override
    protected Value rewrite(Inst inst) {
        return switch (inst.op()) {
            case GLOBAL -> pointer(inst);
            case READ -> {
                Value written = soleWrites.valueOf(inst);
                yield written == null ? super.rewrite(inst) : get(written);
            }
            case INTERPOLATE -> interpolate(inst);
            case EVAL_CHILD, TEXTURE -> useHandle(inst);
            case IMAGE_STORE, IMAGE_UPDATE ->
                    throw Lookups.unsupported(b, (OpaqueType) inst.arg(0).type());
            case SUBGROUP -> {
                if (unit.program().stage() != Program.Stage.COMPUTE) {
                    throw refusal("only compute shaders can run subgroup operations");
                }
                yield super.rewrite(inst);
            }
            default -> super.rewrite(inst);
        };
    }

    private Value pointer(Inst inst) {
        Global global = inst.attribute(Global.class);
        Value pointer = pointers.get(global);
        if (pointer == null && global.space == Global.Space.INPUT && global.builtin == null) {
            throw new Refusal(
                    global.span,
                    "the input '"
                            + global.name
                            + "' has no vertex shader to come from; use gl_FragCoord instead");
        }
        return pointer != null
                ? pointer
                : b.emit(Op.GLOBAL, inst.type(), 0, linker.global(node, global));
    }

    /** A pixel has one sample, at its centre, so only an offset moves an input from its value. */
    private Value interpolate(Inst inst) {
        Type type = inst.type();
        Value centre = b.op(Op.READ, type, get(inst.arg(0)));
        if (inst.argCount() == 1 || inst.arg(1).type() instanceof ScalarType) {
            return centre;
        }
        Value value = centre;
        for (int axis = 0; axis < 2; axis++) {
            Value step = b.op(Op.CONVERT, type.scalar(), b.extract(get(inst.arg(1)), axis));
            Value steps = type instanceof ScalarType ? step : b.op(Op.SPLAT, type, step);
            Value slope = b.op(axis == 0 ? Op.DFDX : Op.DFDY, centre);
            value = b.op(Op.FMA, slope, steps, value);
        }
        return value;
    }

    /** Tests a handle that is chosen at run time against each that it could be. */
    private Value useHandle(Inst inst) {
        if (inst.op() == Op.TEXTURE) {
            Lookups.check(b, (OpaqueType) inst.arg(0).type());
        }
        Choice choice = trace(inst.arg(0));
        int first = unit.firstHandle(choice.global);
        int count = Unit.handleCount(choice.global.type);
        Value none = Constant.zero(inst.type());
        if (choice.number instanceof Constant known) {
            return known.bits() < count ? use(inst, first + (int) known.bits()) : none;
        }
        Construct scope = b.beginScope();
        for (int i = 0; i < count; i++) {
            if (Lookups.canRead(unit.handles().get(first + i).type())) {
                b.beginIf(b.op(Op.IEQ, choice.number, Constant.i32(i)));
                b.exit(scope, List.of(use(inst, first + i)));
                b.end();
            }
        }
        b.exit(scope, List.of(none));
        return b.end().getFirst();
    }

    private Value use(Inst inst, int handle) {
        Plan.Node bound = node.handles()[handle];
        Unit.Handle declared = unit.handles().get(handle);
        if (bound == null) {
            String what = declared.type().isChild() ? "the child '" : "the texture '";
            throw refusal(what + declared.name() + "' is used, but nothing is bound to it");
        }
        List<Value> arguments = new ArrayList<>();
        for (int i = 1; i < inst.argCount(); i++) {
            arguments.add(get(inst.arg(i)));
        }
        Value result;
        if (inst.op() == Op.TEXTURE) {
            boolean hasQuads = unit.program().stage() == Program.Stage.FRAGMENT;
            result =
                    new Lookups(b, linker.sampling(b, bound), hasQuads)
                            .build(inst.attribute(Lookup.class), arguments);
        } else if (declared.type().kind() == OpaqueType.Kind.SHADER
                || bound.binding() instanceof Binding.Solid) {
            result = linker.shade(b, bound, arguments.getFirst());
        } else {
            result = linker.call(b, bound, arguments);
        }
        return b.op(Op.CONVERT, inst.type(), result);
    }

    /** Follows a handle, a pointer to one or something that holds one back to its global. */
    private Choice trace(Value old) {
        if (old instanceof Inst inst) {
            switch (inst.op()) {
                case GLOBAL -> {
                    Global global = inst.attribute(Global.class);
                    if (global.space == Global.Space.UNIFORM) {
                        return new Choice(global, Constant.i32(0));
                    }
                }
                case VAR -> {
                    Value written = soleWrites.of(inst);
                    if (written != null) {
                        return trace(written);
                    }
                }
                case READ, COMBINE_SAMPLER -> {
                    return trace(inst.arg(0));
                }
                case EXTRACT -> {
                    return part(inst.arg(0), Constant.i32(inst.imm()));
                }
                case ACCESS, EXTRACT_DYNAMIC -> {
                    return part(inst.arg(0), get(inst.arg(1)));
                }
                default -> {}
            }
        }
        throw refusal("a sampler must come from a uniform, by indexing or as an argument");
    }

    private Choice part(Value whole, Value index) {
        Choice choice = trace(whole);
        Type type = whole.type() instanceof PointerType to ? to.pointee() : whole.type();
        Value skipped;
        if (type instanceof StructType) {
            int count = 0;
            for (int i = 0; i < ((Constant) index).bits(); i++) {
                count += Unit.handleCount(type.element(i));
            }
            skipped = Constant.i32(count);
        } else {
            Value number =
                    index instanceof Constant known
                            ? Constant.i32((int) known.bits())
                            : b.op(Op.CONVERT, ScalarType.I32, index);
            skipped = b.op(Op.IMUL, number, Constant.i32(Unit.handleCount(type.element(0))));
        }
        return new Choice(choice.global, b.op(Op.IADD, choice.number, skipped));
    }

    private Refusal refusal(String message) {
        return new Refusal(b.span(), message);
    }
}
