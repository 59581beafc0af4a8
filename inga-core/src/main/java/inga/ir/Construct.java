package inga.ir;

import inga.source.Span;
import inga.types.SpecialType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/**
 * An {@code if}, a {@code loop} or a {@code scope}. Control leaves it by an {@code exit} from any
 * depth, which supplies the results of the construct that it names.
 */
public final class Construct extends Inst {
    private final List<Block> blocks = new ArrayList<>(2);
    private final List<Param> params = new ArrayList<>();
    private final List<Param> results = new ArrayList<>();
    private final List<Inst> exits = new ArrayList<>(2);

    Construct(Op op, Value[] args, int imm, @Nullable Span span, int id, Block block) {
        super(op, SpecialType.VOID, args, imm, null, span, id, block);
    }

    /** The body, or the two arms of an {@code if}. */
    public List<Block> blocks() {
        return blocks;
    }

    /** The body, or the arm that an {@code if} takes when its condition holds. */
    public Block body() {
        return blocks.getFirst();
    }

    /** A loop's variables. The loop's operands start them and its {@code repeat} renews them. */
    public List<Param> params() {
        return params;
    }

    public List<Param> results() {
        return results;
    }

    /** Every {@code exit} that names this construct, in program order. */
    public List<Inst> exits() {
        return exits;
    }

    /** The number of constructs around this one. */
    public int depth() {
        return block.depth();
    }
}
