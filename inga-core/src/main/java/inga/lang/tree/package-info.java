/** The typed tree that the checker builds and the IR generator reads. */
@NullMarked
package inga.lang.tree;

import org.jspecify.annotations.NullMarked;
