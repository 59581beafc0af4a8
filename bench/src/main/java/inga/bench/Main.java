package inga.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** JMH's command line, with every workload as a parameter and the allocation profiler on. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException {
        List<String> words = new ArrayList<>(List.of(args));
        if (words.stream().noneMatch(word -> word.startsWith("workload="))) {
            words.addAll(List.of("-p", "workload=" + String.join(",", Workloads.all().keySet())));
        }
        if (!words.contains("-prof")) {
            words.addAll(List.of("-prof", "gc"));
        }
        org.openjdk.jmh.Main.main(words.toArray(String[]::new));
    }
}
