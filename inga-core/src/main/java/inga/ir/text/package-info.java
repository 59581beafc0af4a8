/** The text form of the IR, which prints and parses back. */
@NullMarked
package inga.ir.text;

import org.jspecify.annotations.NullMarked;
