package inga.kernel.compute;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.I32;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.kernel.Pipeline;
import inga.lower.Expand;
import inga.lower.Resources;
import inga.lower.Scalarize;
import inga.opt.Algebra;
import inga.opt.Optimizer;
import inga.opt.PassRunner;
import inga.runtime.Engine;
import inga.runtime.Executable;
import inga.types.SpecialType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;

/** The loops around an invocation, and their splitting at barriers. */
class WrapperTest {
    private static final int ROUNDS = Integer.getInteger("inga.rounds", 60);
    private static final int LOCKSTEP = 256;
    private static final Resources NO_RESOURCES =
            (global, _, _) -> {
                throw new AssertionError(global);
            };

    static final List<Extent> SIZES =
            List.of(
                    new Extent(1, 1, 1),
                    new Extent(3, 1, 1),
                    new Extent(4, 2, 1),
                    new Extent(1, 5, 2),
                    new Extent(17, 1, 1),
                    new Extent(1, 1, 40),
                    new Extent(3, 3, 3),
                    new Extent(8, 8, 1),
                    new Extent(4, 2, 7),
                    new Extent(100, 1, 1),
                    new Extent(10, 10, 2),
                    new Extent(48, 3, 1),
                    new Extent(16, 3, 2),
                    new Extent(32, 2, 2),
                    new Extent(16, 16, 1),
                    new Extent(31, 33, 1),
                    new Extent(11, 3, 31),
                    new Extent(1024, 1, 1));

    /** What an invocation does besides reporting its ids. Each leads to other tilings. */
    private enum Variant {
        GLOBAL_IDS_ONLY,
        INDEPENDENT,
        BARRIER,
        SUBGROUPS
    }

    @ParameterizedTest
    @FieldSource("SIZES")
    void eachInvocationOfARangeRunsOnceWithItsIds(Extent size) {
        Extent groups = new Extent(size.volume() > 64 ? 2 : 19, 2, 2);
        int length = groups.volume() - 2;
        for (Variant variant : Variant.values()) {
            int[] expected = expectedIds(size, groups, variant);
            for (int lanes = 16; lanes <= 64; lanes *= 2) {
                Engine engine = lanes == 32 ? Engine.available().getLast() : Engine.INTERPRETER;
                int most = variant == Variant.SUBGROUPS && lanes == 32 ? 16 : lanes;
                int[] actual = new int[expected.length];
                int[] range = GroupRange.arguments(groups.x(), groups.y(), groups.z(), 1, length);
                run(reportIds(size, variant), size, engine, most, range, actual);
                assertArrayEquals(expected, actual, variant + " with " + lanes + " lanes");
            }
        }
    }

    @Test
    void splittingAtBarriersEqualsRunningInLockstep() {
        List<Extent> sizes =
                SIZES.stream().filter(s -> s.volume() > 16 && s.volume() <= LOCKSTEP).toList();
        for (int seed = 0; seed < ROUNDS; seed++) {
            Random random = new Random(seed);
            Extent size = sizes.get(random.nextInt(sizes.size()));
            boolean subgroups = random.nextInt(4) == 0;
            Function high = new RandomInvocation(random, size.volume(), subgroups).build();
            Function low = Scalarize.run(high, Algebra.EXACT, NO_RESOURCES);
            if (random.nextBoolean()) {
                low = Optimizer.optimize(low, Algebra.EXACT, PassRunner.OFF);
            }
            low = Expand.run(low, Algebra.EXACT);
            int[] range = GroupRange.arguments(3, 1, 1, 0, 3);
            int[] expected = new int[3 * size.volume()];
            assertEquals(1, Tiling.choose(size, new Usage(low), LOCKSTEP).chunks());
            run(low, size, Engine.INTERPRETER, LOCKSTEP, range, expected);
            for (Engine engine : Engine.available()) {
                int lanes = subgroups ? 16 : 16 << random.nextInt(3);
                int[] actual = new int[expected.length];
                run(SplitCounters.run(low, Algebra.EXACT), size, engine, lanes, range, actual);
                assertArrayEquals(expected, actual, "seed " + seed + " on " + engine);
            }
        }
    }

    private static void run(
            Function invocation, Extent size, Engine engine, int lanes, int[] range, int[] out) {
        Usage usage = new Usage(invocation);
        Tiling tiling = Tiling.choose(size, usage, lanes);
        Function kernel = Wrapper.run(invocation, usage, tiling, Algebra.EXACT);
        kernel = new Pipeline(true, PassRunner.CHECKING).kernel(kernel);
        try (Executable executable = engine.load(kernel, tiling.lanes())) {
            executable.run(range, MemorySegment.ofArray(out));
        }
    }

    /** Adds the complement of a digest of its other ids to the word that its global id names. */
    private static Function reportIds(Extent size, Variant variant) {
        Builder b = new Builder(new Function("main", SpecialType.VOID, List.of()));
        Value at = i32(0);
        Value digest = b.emit(Op.INPUT, I32, 0, Builtin.LOCAL_INVOCATION_INDEX);
        for (int axis = 2; axis >= 0; axis--) {
            Value count = Inputs.component(b, Builtin.NUM_WORKGROUPS, axis, size);
            at = b.op(Op.IMUL, at, Ints.times(b, count, size.along(axis)));
            at = b.op(Op.IADD, at, b.emit(Op.INPUT, I32, axis, Builtin.GLOBAL_INVOCATION_ID));
            digest = mix(b, digest, Builtin.LOCAL_INVOCATION_ID, axis);
            if (variant != Variant.GLOBAL_IDS_ONLY) {
                digest = mix(b, digest, Builtin.WORKGROUP_ID, axis);
            }
        }
        if (variant == Variant.SUBGROUPS) {
            digest = mix(b, digest, Builtin.SUBGROUP_ID, 0);
            digest = mix(b, digest, Builtin.SUBGROUP_INVOCATION_ID, 0);
        } else if (variant == Variant.BARRIER) {
            b.op(Op.BARRIER, SpecialType.VOID);
        }
        Value out = b.memory(Memory.buffer("out", 0, false));
        b.emit(Op.ATOMIC, I32, 4, Atomic.ADD, out, at, Constant.TRUE, b.op(Op.NOT, digest));
        return b.finish();
    }

    private static Value mix(Builder b, Value digest, Builtin builtin, int axis) {
        return Ints.timesPlus(b, digest, 1031, b.emit(Op.INPUT, I32, axis, builtin));
    }

    /** What {@link #reportIds} leaves when all workgroups run but the first and the last. */
    private static int[] expectedIds(Extent size, Extent groups, Variant variant) {
        int[] words = new int[size.volume() * groups.volume()];
        for (int group = 1; group < groups.volume() - 1; group++) {
            for (int index = 0; index < size.volume(); index++) {
                int[] groupId = coordinates(group, groups);
                int[] localId = coordinates(index, size);
                int at = 0;
                int digest = index;
                for (int axis = 2; axis >= 0; axis--) {
                    at = (at * groups.along(axis) + groupId[axis]) * size.along(axis);
                    at += localId[axis];
                    digest = digest * 1031 + localId[axis];
                    if (variant != Variant.GLOBAL_IDS_ONLY) {
                        digest = digest * 1031 + groupId[axis];
                    }
                }
                if (variant == Variant.SUBGROUPS) {
                    digest = (digest * 1031 + index / 16) * 1031 + index % 16;
                }
                words[at] = ~digest;
            }
        }
        return words;
    }

    private static int[] coordinates(int number, Extent box) {
        return new int[] {number % box.x(), number / box.x() % box.y(), number / box.x() / box.y()};
    }
}
