/**
 * Lowers the high IR to scalars and explicit memory, and expands what the back ends lack: math
 * functions, integer division, and types other than 32-bit words and doubles.
 */
@NullMarked
package inga.lower;

import org.jspecify.annotations.NullMarked;
