package inga.spirv.read;

import inga.ir.Constant;
import inga.ir.Global;
import inga.ir.Op;
import inga.ir.Value;
import inga.spirv.Instruction;
import inga.spirv.Opcode;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Variable pointers as plain data. A route is a way from a variable to parts of one type; a pointer
 * is the number of its route, from 1, and the indices into arrays along it, the last one first.
 */
final class Routes {
    private static final int MAX_INDICES = 7;
    private static final int MAX_ROUTES = 1024;
    private static final int MAX_VISITS = 1 << 20;

    /** A step into an array, a matrix or a vector; any other is the number of a member. */
    private static final int INDEXED = -1;

    static final Type ENCODED =
            new StructType(
                    "pointer",
                    Collections.nCopies(
                            1 + MAX_INDICES, new StructType.Member("", ScalarType.I32)));

    /**
     * Where a pointer may point.
     *
     * @param guard whether it does
     * @param global null for a variable or a parameter of the function
     */
    record Target(Value guard, @Nullable Global global, List<Value> indices) {}

    private record Route(Global global, List<Integer> steps) {}

    private final Context context;
    private final Map<List<Object>, List<Route>> byPointee = new HashMap<>();
    private final Set<Integer> mentioned = new HashSet<>();
    private int visits;

    Routes(Context context) {
        this.context = context;
    }

    /** Every place that an encoded pointer may point at. */
    List<Target> decode(Step s, Value encoded, Type pointee, int storage) {
        List<Target> targets = new ArrayList<>();
        for (Route route : routes(s, pointee, storage)) {
            List<Value> indices = new ArrayList<>();
            int slot = 1;
            for (int step : route.steps.reversed()) {
                indices.addFirst(step == INDEXED ? s.extract(encoded, slot++) : Constant.i32(step));
            }
            Value guard = s.op(Op.IEQ, s.extract(encoded, 0), Constant.i32(targets.size() + 1));
            targets.add(new Target(guard, route.global, indices));
        }
        return targets;
    }

    /** A pointer to the target whose guard holds; null, which is zeros, if there is none. */
    Value encode(Step s, List<Target> targets, Type pointee, int storage) {
        List<Route> routes = routes(s, pointee, storage);
        Value[] slots = new Value[ENCODED.length()];
        Arrays.fill(slots, Constant.i32(0));
        for (Target target : targets) {
            List<Integer> steps = steps(target);
            int number = 0;
            while (routes.get(number).global != target.global
                    || !routes.get(number).steps.equals(steps)) {
                number++;
            }
            slots[0] = s.op(Op.SELECT, target.guard, Constant.i32(number + 1), slots[0]);
            int slot = 1;
            for (int i = steps.size() - 1; i >= 0; i--) {
                if (steps.get(i) == INDEXED) {
                    Value index = s.convert(target.indices.get(i), ScalarType.I32);
                    slots[slot] = s.op(Op.SELECT, target.guard, index, slots[slot]);
                    slot++;
                }
            }
        }
        return s.op(Op.CONSTRUCT, ENCODED, slots);
    }

    /**
     * The target some elements further on in its array. Outside an array, only 0 leads anywhere.
     */
    static Target offset(Step s, Target target, Value elements) {
        List<Integer> steps = steps(target);
        if (steps.isEmpty() || steps.getLast() != INDEXED) {
            Value stays = s.op(Op.IEQ, elements, Constant.i32(0));
            return new Target(s.op(Op.AND, target.guard, stays), target.global, target.indices);
        }
        List<Value> indices = new ArrayList<>(target.indices);
        indices.add(s.op(Op.IADD, s.convert(indices.removeLast(), ScalarType.I32), elements));
        return new Target(target.guard, target.global, indices);
    }

    private static List<Integer> steps(Target target) {
        List<Integer> steps = new ArrayList<>();
        Type type = Objects.requireNonNull(target.global).type;
        for (Value index : target.indices) {
            steps.add(type instanceof StructType ? (int) ((Constant) index).bits() : INDEXED);
            type = type.element(Math.max(steps.getLast(), 0));
        }
        return steps;
    }

    private List<Route> routes(Step s, Type pointee, int storage) {
        List<Object> key = List.of(pointee, storage);
        List<Route> routes = byPointee.get(key);
        if (routes == null) {
            routes = new ArrayList<>();
            for (Map.Entry<Global, Instruction> each : context.globals.all().entrySet()) {
                Instruction in = each.getValue();
                if (in.opcode() == Opcode.OpVariable
                        && in.word(2) == storage
                        && isMentioned(in.word(1))) {
                    Route start = new Route(each.getKey(), new ArrayList<>());
                    search(s, start, start.global.type, pointee, routes);
                }
            }
            byPointee.put(key, routes);
        }
        return routes;
    }

    /** Whether any function could refer to an id. A buffer that none does need not be bound. */
    private boolean isMentioned(int id) {
        if (mentioned.isEmpty()) {
            for (List<Instruction> function : context.index.functions.values()) {
                for (Instruction in : function) {
                    for (int i = 0; i < in.count(); i++) {
                        mentioned.add(in.word(i));
                    }
                }
            }
        }
        return mentioned.contains(id);
    }

    private void search(Step s, Route way, Type type, Type wanted, List<Route> found) {
        s.require(
                ++visits <= MAX_VISITS && found.size() < MAX_ROUTES,
                "a variable pointer could point into too many places");
        if (type.equals(wanted)) {
            s.require(
                    Collections.frequency(way.steps, INDEXED) <= MAX_INDICES,
                    "a variable pointer can point into at most " + MAX_INDICES + " nested arrays");
            found.add(new Route(way.global, List.copyOf(way.steps)));
            return;
        }
        boolean isStruct = type instanceof StructType;
        int kinds = isStruct ? type.length() : type instanceof ScalarType ? 0 : 1;
        for (int i = 0; i < kinds; i++) {
            way.steps.add(isStruct ? i : INDEXED);
            search(s, way, type.element(i), wanted, found);
            way.steps.removeLast();
        }
    }
}
