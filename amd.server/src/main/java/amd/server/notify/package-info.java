/** Tells other systems of each report, at least once, and never in the way of a scan. */
@NullMarked
package amd.server.notify;

import org.jspecify.annotations.NullMarked;
