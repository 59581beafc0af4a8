package inga.emit;

/** The first version of each language that has some feature. */
record Since(int glsl, int essl, int sksl) {
    static final int NEVER = Integer.MAX_VALUE;

    static final Since ALWAYS = new Since(0, 0, 0);
    static final Since NOWHERE = new Since(NEVER, NEVER, NEVER);
    static final Since ANY_GLSL = new Since(0, 0, NEVER);

    /** What all have but GLSL ES 1.00, and the SkSL that is modelled on it. */
    static final Since ES3 = new Since(0, 300, 300);

    static final Since GLSL_ES3 = new Since(0, 300, NEVER);
    static final Since GL400 = new Since(400, 310, NEVER);
    static final Since GL420 = new Since(420, 310, NEVER);
    static final Since GL430 = new Since(430, 310, NEVER);
    static final Since PER_SAMPLE = new Since(400, 320, NEVER);

    static Since desktop(int version) {
        return new Since(version, NEVER, NEVER);
    }

    int in(Family family) {
        return switch (family) {
            case GLSL -> glsl;
            case ESSL -> essl;
            case SKSL -> sksl;
        };
    }
}
