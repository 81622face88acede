/** The soft vote of five classifiers, and the balancing of their training rows. */
@NullMarked
package amd.addon.traffic.vote;

import org.jspecify.annotations.NullMarked;
