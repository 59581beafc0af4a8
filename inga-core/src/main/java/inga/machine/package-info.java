/**
 * What all instruction sets share: a flat SSA form, liveness, register allocation and its checker.
 */
@NullMarked
package inga.machine;

import org.jspecify.annotations.NullMarked;
