package inga;

import inga.machine.CpuTarget.Option;

import java.util.Set;

/** Lets tests in other packages set what the API does not offer. */
public final class TargetOptions {
    private TargetOptions() {}

    public static Options with(Options options, Option... chosen) {
        return options.withTargetOptions(Set.of(chosen));
    }
}
