/** dEQP's shader library: its {@code .test} files, and the shaders that their cases stand for. */
@NullMarked
package inga.conformance.deqp;

import org.jspecify.annotations.NullMarked;
