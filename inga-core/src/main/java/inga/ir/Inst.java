package inga.ir;

import inga.source.Span;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** An instruction, and its result. {@link Op} says what the operands and attributes mean. */
public sealed class Inst extends Definition permits Construct {
    private final Op op;
    final Value[] args;
    private final int imm;
    private final @Nullable Object attribute;
    private final @Nullable Span span;

    Inst(
            Op op,
            Type type,
            Value[] args,
            int imm,
            @Nullable Object attribute,
            @Nullable Span span,
            int id,
            Block block) {
        super(type, id, block);
        this.op = op;
        this.args = args;
        this.imm = imm;
        this.attribute = attribute;
        this.span = span;
    }

    public final Op op() {
        return op;
    }

    public final int argCount() {
        return args.length;
    }

    public final Value arg(int index) {
        return args[index];
    }

    /** The operands, not to be modified. */
    public final List<Value> args() {
        return Arrays.asList(args);
    }

    /** A small number that is part of the op, such as a member's index. */
    public final int imm() {
        return imm;
    }

    public final @Nullable Object attribute() {
        return attribute;
    }

    public final <T> T attribute(Class<T> kind) {
        return kind.cast(Objects.requireNonNull(attribute));
    }

    /** Where in the source this came from. */
    public final @Nullable Span span() {
        return span;
    }

    /** The construct that an {@code exit} leaves or a {@code repeat} restarts. */
    public final Construct target() {
        return (Construct) Objects.requireNonNull(attribute);
    }

    /** What a {@code local} or {@code memory} declares, or a load, store or atomic touches. */
    public final Memory memory() {
        return attribute instanceof Memory memory ? memory : ((Inst) args[0]).memory();
    }

    /** Whether the result depends on the operands alone, so that this may be moved and merged. */
    public final boolean isPure() {
        return op.isPure(args);
    }
}
