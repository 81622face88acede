/** Compares the latest scans with what the static model saw in training. */
@NullMarked
package amd.runtime.drift;

import org.jspecify.annotations.NullMarked;
