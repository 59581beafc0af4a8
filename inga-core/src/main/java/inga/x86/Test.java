package inga.x86;

/**
 * An instruction that sets the flags, and the condition on them that means yes.
 *
 * @param right a value, or -1 if the form takes the immediate
 */
record Test(Form form, int left, int right, int imm, Condition condition) {
    Test opposite() {
        return new Test(form, left, right, imm, condition.opposite());
    }

    int useCount() {
        return right < 0 ? 1 : 2;
    }
}
