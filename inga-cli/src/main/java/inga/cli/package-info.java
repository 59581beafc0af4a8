/** The command line. */
@NullMarked
package inga.cli;

import org.jspecify.annotations.NullMarked;
