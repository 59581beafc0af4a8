/** The built-in functions, variables and constants, read from tables on first use. */
@NullMarked
package inga.lang.builtin;

import org.jspecify.annotations.NullMarked;
