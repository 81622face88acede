/** From a score to a verdict: an operator's thresholds, and lists that override them. */
@NullMarked
package amd.runtime.policy;

import org.jspecify.annotations.NullMarked;
