package inga.machine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.fuzz.Seeds;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A sequence of copies leaves each place as if all had happened at once. */
class ParallelCopyTest {
    @ParameterizedTest
    @CsvSource({"0, true", "1, true", "2, true", "0, false", "1, false", "2, false"})
    void randomCopies(int freeRegisters, boolean permutation) {
        for (long seed : Seeds.of(300)) {
            Random random = new Random(seed);
            MachineFunction code = new MachineFunction(0);
            List<Location> places = new ArrayList<>();
            List<Copy> copies = new ArrayList<>();
            for (int bytes : new int[] {8, 64}) {
                List<Location> own = addFile(code, bytes, freeRegisters, random);
                copies.addAll(copiesAmong(own, permutation, random));
                places.addAll(own);
            }
            Collections.shuffle(copies, random);
            Registers taken = new Registers(code.registerCount());
            for (Location place : places) {
                if (place.isRegister()) {
                    taken.put(place.file().first + place.number(), 0, false);
                }
            }
            List<MachineInst> sequence = new ArrayList<>();
            new ParallelCopy(code).sequence(copies, taken, taken, sequence);
            check(places, copies, sequence, "seed " + seed);
        }
    }

    /** Gives the places in use: all but some of a new file's registers, and a few slots. */
    private static List<Location> addFile(
            MachineFunction code, int bytes, int freeRegisters, Random random) {
        int[] numbers = IntStream.range(0, freeRegisters + 1 + random.nextInt(5)).toArray();
        RegisterFile file = code.addFile("r" + bytes + "_", bytes, numbers);
        List<Location> places = new ArrayList<>(List.of(file.registers));
        Collections.shuffle(places, random);
        places.subList(0, freeRegisters).clear();
        for (int slots = random.nextInt(6); slots > 0; slots--) {
            places.add(new Location(Location.Area.FRAME, file, code.reserve(bytes, bytes)));
        }
        return places;
    }

    private static List<Copy> copiesAmong(
            List<Location> places, boolean permutation, Random random) {
        List<Location> sources = new ArrayList<>(places);
        Collections.shuffle(sources, random);
        List<Copy> copies = new ArrayList<>();
        for (int i = 0; i < places.size(); i++) {
            Location source = sources.get(permutation ? i : random.nextInt(places.size()));
            if (source.key() != places.get(i).key()) {
                copies.add(new Copy(source, places.get(i), -1));
            }
        }
        return copies;
    }

    private static void check(
            List<Location> places, List<Copy> copies, List<MachineInst> sequence, String seed) {
        Map<Long, Location> expected = new HashMap<>();
        places.forEach(place -> expected.put(place.key(), place));
        Map<Long, Location> actual = new HashMap<>(expected);
        copies.forEach(copy -> expected.put(copy.to.key(), copy.from));
        for (MachineInst inst : sequence) {
            Copy copy = (Copy) inst;
            assertTrue(copy.from.isRegister() || copy.to.isRegister(), seed);
            assertEquals(copy.from.file(), copy.to.file(), seed);
            actual.put(copy.to.key(), actual.getOrDefault(copy.from.key(), copy.from));
        }
        actual.keySet().retainAll(expected.keySet());
        assertEquals(expected, actual, seed);
    }
}
