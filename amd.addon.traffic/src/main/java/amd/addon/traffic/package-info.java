/**
 * The traffic detector: a capture's flows, embedded and reduced, and a vote of five classifiers.
 */
@NullMarked
package amd.addon.traffic;

import org.jspecify.annotations.NullMarked;
