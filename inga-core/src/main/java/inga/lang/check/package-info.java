/** The checker: resolves names, applies each dialect's rules and folds constants. */
@NullMarked
package inga.lang.check;

import org.jspecify.annotations.NullMarked;
