package inga.spirv.read;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Op;
import inga.ir.Value;
import inga.source.Refusal;
import inga.spirv.Instruction;
import inga.types.PointerType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.Map;

/**
 * What the ids of one function stand for while it is built.
 *
 * <p>SPIR-V may use a value wherever its definition dominates, but the IR only until the end of its
 * block. A value that is used beyond that goes through a variable, which optimizing removes again.
 * Such uses are found by building the function, which is then built once more.
 */
final class Frame {
    final Context context;
    final Builder b;

    private final Map<Integer, Value> values = new HashMap<>();
    private final Map<Integer, Pointer> pointers = new HashMap<>();
    private final Map<Integer, Handle> handles = new HashMap<>();

    /** The ids that are used outside their blocks, with their types. */
    private final Map<Integer, Type> escaping;

    private final Map<Integer, Value> carriers = new HashMap<>();

    Frame(Context context, Function function, Map<Integer, Type> escaping) {
        this.context = context;
        this.escaping = escaping;
        b = new Builder(function);
        for (Map.Entry<Integer, Type> each : escaping.entrySet()) {
            carriers.put(each.getKey(), variable(each.getKey(), each.getValue()));
        }
    }

    /** Whether no more escaping values were found than were known at the start. */
    boolean isComplete() {
        return carriers.size() == escaping.size();
    }

    Step step(Instruction in) {
        return new Step(context, this, in, in.opcode(), Index.entry(in).hasType() ? 2 : 0);
    }

    /** A new variable that is named after an id. */
    Value variable(int id, Type type) {
        return b.emit(Op.VAR, new PointerType(type), 0, context.index.name(id, Index.WHOLE));
    }

    void define(int id, Value value) {
        values.put(id, value);
        Value carrier = carriers.get(id);
        if (carrier != null) {
            b.op(Op.WRITE, SpecialType.VOID, carrier, value);
        }
    }

    void define(int id, Pointer pointer) {
        pointers.put(id, pointer);
    }

    void define(int id, Handle handle) {
        handles.put(id, handle);
    }

    /** An operand as data, which a pointer may be too. */
    Value value(int id, Step user) {
        Constant constant = context.constants.find(id);
        if (constant != null) {
            return constant;
        }
        Pointer pointer = known(id);
        return pointer == null ? local(id, user) : Pointers.encode(user, pointer);
    }

    /** The value that was defined for an id, or its constant. */
    Value local(int id, Step user) {
        Value value = values.getOrDefault(id, context.constants.find(id));
        if (value == null) {
            throw missing(id, "a value", user);
        }
        if (b.isVisible(value)) {
            return value;
        }
        Value carrier = carriers.get(id);
        if (carrier == null) {
            escaping.put(id, value.type());
            carrier = variable(id, value.type());
        }
        return b.op(Op.READ, value.type(), carrier);
    }

    Pointer pointer(int id, Step user) {
        Pointer pointer = known(id);
        if (pointer != null) {
            return pointer;
        }
        Value value = values.getOrDefault(id, context.constants.find(id));
        if (value == null || value.type() != Routes.ENCODED) {
            throw missing(id, "a pointer", user);
        }
        Declared type = context.types.pointerOf(context.index.definition(id, user.in));
        return Pointer.varying(id, type.part(0), type.storage());
    }

    Handle handle(int id, Step user) {
        Handle handle = handles.get(id);
        if (handle == null) {
            throw missing(id, "an image or a sampler", user);
        }
        return handle;
    }

    private @Nullable Pointer known(int id) {
        Pointer pointer = pointers.get(id);
        return pointer != null ? pointer : context.globals.find(id);
    }

    private Refusal missing(int id, String wanted, Step user) {
        context.index.definition(id, user.in);
        return user.in.fault(
                context.index.describe(id) + " is not " + wanted + " that can be used here");
    }
}
