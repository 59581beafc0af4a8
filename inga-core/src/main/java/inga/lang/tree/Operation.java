package inga.lang.tree;

import inga.ir.Op;
import inga.ir.Value;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/** The meaning of an operator, a constructor or a built-in function, in terms of IR ops. */
public interface Operation {
    /** Emits the instructions that give a value of type {@code result} from {@code args}. */
    Value build(Emitter out, Type result, Value[] args);

    /** One instruction, whose operands are the first {@code arity} arguments. */
    record Single(Op op, @Nullable Object attribute, int arity) implements Operation {
        @Override
        public Value build(Emitter out, Type result, Value[] args) {
            return out.emit(op, result, 0, attribute, Arrays.copyOf(args, arity));
        }
    }
}
