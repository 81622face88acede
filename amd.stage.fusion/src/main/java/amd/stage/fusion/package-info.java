/** Fusion: one score from the contributions of all roles. */
@NullMarked
package amd.stage.fusion;

import org.jspecify.annotations.NullMarked;
