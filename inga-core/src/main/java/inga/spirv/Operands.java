package inga.spirv;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says which kind of operand comes next, as the instructions of a module are gone through. */
final class Operands {
    private final Deque<String> pending = new ArrayDeque<>();

    /** By the id of a scalar type, or of a value that has one. */
    private final Map<Integer, Literal> literals = new HashMap<>();

    private final Map<Integer, Grammar> imports = new HashMap<>();

    void begin(Grammar.Entry opcode) {
        pending.clear();
        push(opcode.operands());
    }

    /**
     * The next kind, as in {@link Grammar.Entry}; null if none can or need follow.
     *
     * @param more whether the instruction goes on
     */
    @Nullable String next(boolean more) {
        while (!pending.isEmpty()) {
            String kind = pending.pop();
            if (kind.endsWith("?") || kind.endsWith("*")) {
                if (!more) {
                    continue;
                }
                if (kind.endsWith("*")) {
                    pending.push(kind);
                }
                kind = kind.substring(0, kind.length() - 1);
            }
            if (kind.length() == 2) {
                pending.push(kind.substring(1));
                return kind.substring(0, 1);
            }
            return kind;
        }
        return null;
    }

    /** Expects the operands that belong to an enumerant, or to each bit of a mask. */
    void follow(Grammar kind, int value) {
        int rest = value;
        do {
            int part = kind.isMask() ? Integer.highestOneBit(rest) : rest;
            Grammar.Entry entry = kind.entry(part);
            push(entry == null ? List.of() : entry.operands());
            rest -= part;
        } while (rest != 0);
    }

    /** Expects the operands of the instruction inside an {@code OpSpecConstantOp}. */
    void embed(Grammar.Entry opcode) {
        begin(opcode);
        pending.remove("t");
        pending.remove("r");
    }

    /** Notes what a finished instruction declares; {@code set} is the name that it imports. */
    void declare(Grammar.Entry opcode, int[] words, String set) {
        if (opcode.value() == Opcode.OpTypeInt) {
            literals.put(words[0], new Literal(words[1], false, words[2] != 0));
        } else if (opcode.value() == Opcode.OpTypeFloat) {
            literals.put(words[0], new Literal(words[1], true, false));
        } else if (opcode.value() == Opcode.OpExtInstImport) {
            Grammar grammar = Grammar.find(set);
            if (grammar != null) {
                imports.put(words[0], grammar);
            }
        } else if (opcode.hasType() && literals.containsKey(words[0])) {
            literals.put(words[1], literals.get(words[0]));
        }
    }

    /** The type of the numbers in an instruction whose first operand is {@code id}. */
    @Nullable Literal literal(int id) {
        Literal literal = literals.get(id);
        return literal != null && literal.isSupported() ? literal : null;
    }

    @Nullable Grammar imported(int id) {
        return imports.get(id);
    }

    private void push(List<String> kinds) {
        for (String kind : kinds.reversed()) {
            pending.push(kind);
        }
    }
}
