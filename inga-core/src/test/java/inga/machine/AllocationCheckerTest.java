package inga.machine;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

import java.util.Arrays;

/** Each test builds a right allocation, which must pass, and then plants one fault in it. */
class AllocationCheckerTest {
    private final MachineFunction code = new MachineFunction(0);
    private final RegisterFile file = code.addFile("r", 8, 0, 1, 2);
    private final Location r0 = file.register(0);
    private final Location r1 = file.register(1);
    private final Location r2 = file.register(2);
    private final Location slot = new Location(Location.Area.FRAME, file, 0);
    private final Location otherSlot = new Location(Location.Area.FRAME, file, 8);
    private final int a = code.newValue(file);
    private final int b = code.newValue(file);
    private final int c = code.newValue(file);
    private MachineBlock block = newBlock();

    private record At(int value, Location place) {}

    private static final class Fake extends MachineInst {
        Fake(int[] defs, int[] uses) {
            super(defs, uses);
        }
    }

    @Test
    void aWrongRegister() {
        define(a, r0);
        define(b, r1);
        MachineInst use = use(new At(a, r0));
        rejects(() -> use.useAt[0] = r1, "r1 holds [1], not 0");
    }

    @Test
    void theSameNumberInAnotherFile() {
        Location other = code.addFile("v", 32, 0).registers[0];
        define(a, r0);
        MachineInst use = use(new At(a, r0));
        rejects(() -> use.useAt[0] = other, "v0 holds [], not 0");
    }

    @Test
    void aDroppedReload() {
        define(a, r0);
        copy(r0, slot);
        define(b, r0);
        Copy reload = copy(slot, r0);
        use(new At(a, r0));
        rejects(() -> block.insts.remove(reload), "r0 holds [1], not 0");
    }

    @Test
    void aSlotThatTwoLiveValuesShare() {
        define(a, r0);
        copy(r0, slot);
        define(b, r0);
        Copy spill = copy(r0, otherSlot);
        copy(slot, r1);
        use(new At(a, r1));
        rejects(() -> spill.to.number = slot.number, "r1 holds [1], not 0");
    }

    @Test
    void aSpillOnOnlyOnePath() {
        define(a, r0);
        MachineBlock left = newBlock();
        MachineBlock right = newBlock();
        MachineBlock merge = newBlock();
        branch(left, right);
        for (MachineBlock arm : new MachineBlock[] {left, right}) {
            block = arm;
            copy(r0, slot);
            jump(merge);
        }
        block = merge;
        copy(slot, r1);
        use(new At(a, r1));
        rejects(right.insts::removeFirst, "r1 holds [], not 0");
    }

    @Test
    void aValueThatALoopOverwritesForItsNextTurn() {
        define(a, r0);
        MachineBlock header = newBlock();
        jump(header);
        block = header;
        use(new At(a, r0));
        MachineInst later = define(b, r1);
        jump(header);
        rejects(() -> later.defAt[0] = r0, "r0 holds [], not 0");
    }

    @Test
    void aParameterFromTheTurnBefore() {
        define(a, r0);
        copy(r0, r2);
        MachineBlock header = newBlock(new At(b, r0));
        jump(header, a);
        block = header;
        MachineInst use = use(new At(b, r0));
        copy(r0, r2);
        define(c, r0, new At(b, r0));
        jump(header, c);
        rejects(() -> use.useAt[0] = r2, "r2 holds [0], not 1");
    }

    @Test
    void aResultFromTheTurnBefore() {
        MachineBlock header = newBlock();
        jump(header);
        block = header;
        define(a, r0);
        MachineInst use = use(new At(a, r0));
        copy(r0, r1);
        jump(header);
        rejects(() -> use.useAt[0] = r1, "r1 holds [], not 0");
    }

    @Test
    void aDroppedCopyOnTheBackEdge() {
        define(a, r0);
        MachineBlock header = newBlock(new At(b, r0));
        jump(header, a);
        block = header;
        define(c, r1, new At(b, r0));
        Copy back = copy(r1, r0);
        jump(header, c);
        rejects(() -> block.insts.remove(back), "not 2");
    }

    @Test
    void aBrokenTie() {
        define(a, r0);
        define(b, r1);
        MachineInst tied = define(c, r0, new At(a, r0), new At(b, r1));
        tied.tiedUses = 1;
        rejects(() -> tied.defAt[0] = r1, "no operand is tied");
    }

    @Test
    void anEarlyWriteOverAnOperand() {
        define(a, r0);
        MachineInst early = define(b, r1, new At(a, r0));
        early.writesEarly = true;
        rejects(() -> early.defAt[0] = r0, "an operand is overwritten");
    }

    @Test
    void memoryWhereARegisterIsNeeded() {
        define(a, r0);
        copy(r0, slot);
        MachineInst use = use(new At(a, r0), new At(a, slot));
        use.memoryUses = 2;
        rejects(() -> use.memoryUses = 1, "must be in a register");
    }

    @Test
    void twoOperandsInMemory() {
        int constant = code.fixedValue(slot);
        copy(slot, r0);
        MachineInst use = use(new At(constant, r0), new At(constant, slot));
        use.memoryUses = 3;
        rejects(() -> use.useAt[0] = slot, "must be in a register");
    }

    @Test
    void aResultInMemory() {
        MachineInst inst = define(a, r0);
        rejects(() -> inst.defAt[0] = slot, "a bad result place");
    }

    @Test
    void aCopyFromMemoryToMemory() {
        rejects(() -> copy(slot, otherSlot), "two-memory copy");
    }

    private void rejects(Runnable fault, String message) {
        AllocationChecker.check(code);
        fault.run();
        Exception error =
                assertThrows(IllegalStateException.class, () -> AllocationChecker.check(code));
        assertTrue(error.toString().contains(message), error::toString);
    }

    private MachineBlock newBlock(At... params) {
        MachineBlock fresh = new MachineBlock();
        fresh.index = code.blocks.size();
        fresh.params = values(params);
        fresh.paramAt = Arrays.stream(params).map(At::place).toArray(Location[]::new);
        code.blocks.add(fresh);
        return fresh;
    }

    private MachineInst define(int value, Location place, At... uses) {
        MachineInst inst = add(new int[] {value}, uses);
        inst.defAt[0] = place;
        return inst;
    }

    private MachineInst use(At... uses) {
        return add(new int[0], uses);
    }

    private MachineInst add(int[] defs, At[] uses) {
        MachineInst inst = new Fake(defs, values(uses));
        Arrays.setAll(inst.useAt, i -> uses[i].place());
        block.insts.add(inst);
        return inst;
    }

    private Copy copy(Location from, Location to) {
        Copy copy = new Copy(from, to, -1);
        block.insts.add(copy);
        return copy;
    }

    private void jump(MachineBlock target, int... args) {
        block.insts.add(new Jump(args, 0));
        block.link(target);
    }

    private void branch(MachineBlock yes, MachineBlock no) {
        use();
        block.link(yes);
        block.link(no);
    }

    private static int[] values(At[] operands) {
        return Arrays.stream(operands).mapToInt(At::value).toArray();
    }
}
