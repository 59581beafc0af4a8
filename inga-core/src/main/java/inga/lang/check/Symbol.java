package inga.lang.check;

import inga.ir.Global;
import inga.lang.tree.UserFunction;
import inga.lang.tree.Variable;
import inga.types.Type;

import java.util.List;
import java.util.Set;

/** What a declared name stands for. */
sealed interface Symbol {
    record Value(Variable variable) implements Symbol {}

    /** A member of a block that has no instance name. */
    record Member(Variable block, int index) implements Symbol {}

    record Struct(Type type) implements Symbol {}

    record Functions(List<UserFunction> overloads) implements Symbol {}

    /** The name of blocks, one in each of these spaces. Nothing can refer to it. */
    record BlockName(Set<Global.Space> spaces) implements Symbol {}

    /** A {@code precision} statement, which is scoped as a name is. */
    record Precision() implements Symbol {}
}
